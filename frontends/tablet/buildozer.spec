# Run buildozer in build/tablet, which `make tablet` fills. See docs/tablet.md.
[app]
title = Fortyfold
package.name = fortyfold
package.domain = org.fortyfold
version = 1.2.0

source.dir = .
source.include_exts = py,json,mo,png,toml,txt
source.exclude_dirs = bin,images

icon.filename = images/icon.png
icon.adaptive_foreground.filename = images/icon-foreground.png
icon.adaptive_background.filename = images/icon-background.png
presplash.filename = images/splash.png
android.presplash_color = #0c261c

# Leave Kivy unpinned: python-for-android's patches fit its own version, and break 2.3.2.
# Kivy asks for requests, and so for charset_normalizer. Unless that is named, with the underscore, the build
# picks an Android wheel that the host's pip refuses. Named, it is the host's: never import either of them.
requirements = python3,kivy,pillow,sqlite3,pluggy,attrs,tomli-w,tomlkit,charset_normalizer

android.permissions = VIBRATE

orientation = all
fullscreen = 1
# Draw to the edges on every Android, as 15 and later demand. The window keeps its controls clear of them.
android.display_cutout = shortEdges
# From API 36 on, Back arrives as a key only in an app that opts out of predictive back.
android.extra_manifest_application_arguments = manifest-attributes.txt
android.backup_rules = backup-rules.xml

# Players cannot install the AAB that a release is by default.
android.release_artifact = apk
# APP_ANDROID_ACCEPT_SDK_LICENSE overrides this key, but only if the key is here.
android.accept_sdk_license = False

p4a.branch = develop
android.api = 36
android.ndk = 29
android.archs = arm64-v8a, armeabi-v7a

[buildozer]
log_level = 1
