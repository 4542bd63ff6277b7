"""The bundled games: plugins that use only what any other plugin can use."""
