# Run buildozer in build/tablet, which `make tablet` fills. See docs/tablet.md.
[app]
title = Fortyfold
package.name = fortyfold
package.domain = org.fortyfold
version = 1.0.0

source.dir = .
source.include_exts = py,png,toml,txt
source.exclude_dirs = bin
icon.filename = fortyfold_kivy/icon.png
presplash.filename = fortyfold_kivy/icon.png
android.presplash_color = #0c261c

# Leave Kivy unpinned: python-for-android's patches fit its own version, and break 2.3.2.
requirements = python3,kivy,pillow,sqlite3,pluggy,attrs,tomli-w

orientation = all
fullscreen = 1
android.api = 33
android.archs = arm64-v8a, armeabi-v7a

[buildozer]
log_level = 1
