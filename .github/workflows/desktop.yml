name: Desktop app

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx install-electron --no

      - name: Package
        # electron-builder takes an empty CSC_LINK for the path of a certificate.
        run: |
          [ -n "$CSC_LINK" ] || unset CSC_LINK
          npm run package
        env:
          PHONE_HARNESS_RELEASE_URL: ${{ vars.RELEASE_URL || format('{0}/{1}/releases/latest/download', github.server_url, github.repository) }}
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CSC_KEY_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}

      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*-mac-arm64.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Phone Harness.app" "/Applications/Phone Harness.app"
          codesign --verify --deep "/Applications/Phone Harness.app"
          echo "DESKTOP_APP=/Applications/Phone Harness.app/Contents/MacOS/Phone Harness" >> "$GITHUB_ENV"
      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/*-win-x64.exe).FullName -ArgumentList /S -Wait
          $app = Get-Item "$env:LOCALAPPDATA/Programs/*/Phone Harness.exe"
          "DESKTOP_APP=$($app.FullName)" >> $env:GITHUB_ENV
      - name: Install on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb ./release/*.deb
          echo "DESKTOP_APP=/opt/Phone Harness/phone-harness-desktop" >> "$GITHUB_ENV"

      - name: Smoke test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npm run test:electron

      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/phone-harness-*
            release/latest*.yml
      - uses: actions/upload-artifact@v5
        if: always()
        with:
          name: screenshots-${{ runner.os }}
          if-no-files-found: ignore
          path: test-results
