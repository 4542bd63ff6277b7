# Tests every push. A tag such as v1.2.0 also builds every download and attaches it to a release.
# Each step is a command from the manual, which a developer can run by hand.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - name: A tag must name the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - run: .ci/run

  dependencies:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", target: test-oldest }
          - { python: "3.14", target: test-newest }
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "${{ matrix.python }}" }
      - run: sudo apt-get update && sudo apt-get install -y libgl1 libegl1
      - run: make ${{ matrix.target }}

  wheel:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.14" }
      - run: python -m pip install build
      - run: python -m build
      - uses: actions/upload-artifact@v7
        with: { name: wheel, path: dist/*, if-no-files-found: error }

  linux:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    container: ubuntu:22.04 # the program runs only on a Linux as new as the one that built it
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - uses: actions/checkout@v5
      - name: Install Python # setup-python would bring the runner's own, which needs a newer glibc
        run: |
          apt-get update
          apt-get install -y software-properties-common binutils libgl1 libegl1
          add-apt-repository -y ppa:deadsnakes/ppa
          apt-get install -y python3.14-venv libpython3.14
      - run: python3.14 frontends/desktop/build.py
      - run: python3.14 .ci/check-install dist/fortyfold/fortyfold
      - uses: actions/upload-artifact@v7
        with: { name: linux, path: dist/fortyfold-*, if-no-files-found: error }

  windows:
    runs-on: windows-latest
    env:
      KIVY_GL_BACKEND: angle_sdl2 # the runner has no graphics driver
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.14" }
      - run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
        shell: pwsh
      - run: python -m pip install --editable '.[test]'
      - run: python -m pytest -q -n auto
      - if: github.ref_type == 'tag'
        run: |
          choco install nsis --yes --no-progress
          python frontends/desktop/build.py
          python .ci/check-install dist/fortyfold/fortyfold-console.exe --windowed dist/fortyfold/Fortyfold.exe
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with: { name: windows, path: dist/fortyfold-*, if-no-files-found: error }

  macos: # Kivy needs accelerated OpenGL, which a hosted Mac lacks, so nothing here opens the window
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.14" }
      - run: python -m pip install --editable '.[test]'
      - run: python -m pytest -q -n auto --ignore tests/frontends/window
      - if: github.ref_type == 'tag'
        run: |
          python frontends/desktop/build.py
          python .ci/check-install dist/Fortyfold.app/Contents/MacOS/fortyfold --no-window
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with: { name: macos, path: dist/fortyfold-*, if-no-files-found: error }

  android:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    env:
      HAS_KEY: ${{ secrets.ANDROID_KEYSTORE != '' }}
    steps:
      - if: env.HAS_KEY != 'true'
        run: |
          echo "::warning title=No APK::The secret ANDROID_KEYSTORE is not set, so this release has no APK." \
            "One with another key could not update an installed game. See docs/contributing.md."
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.14" }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: "17" }
      - if: env.HAS_KEY == 'true'
        run: |
          sudo apt-get update
          sudo apt-get install -y git zip unzip build-essential autoconf automake autopoint cmake gettext \
            libtool pkg-config libffi-dev libltdl-dev libssl-dev zlib1g-dev
          python -m pip install git+https://github.com/kivy/buildozer cython setuptools
      - if: env.HAS_KEY == 'true'
        run: |
          base64 --decode <<<"$KEYSTORE" >"$P4A_RELEASE_KEYSTORE"
          make apk
        env:
          APP_ANDROID_ACCEPT_SDK_LICENSE: "True"
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/release.keystore
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS: fortyfold
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
      - if: env.HAS_KEY == 'true'
        uses: actions/upload-artifact@v7
        with: { name: android, path: build/tablet/bin/*-release.apk, if-no-files-found: error }

  release: # a platform whose job failed is left out; when its job is run again, this adds its download
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.check.result == 'success' }}
    needs: [check, wheel, linux, windows, macos, android]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: dist, merge-multiple: true }
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
