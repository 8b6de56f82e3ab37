# Run through `npm run package`, which stages each architecture's files and adds the release address.
appId: app.phoneharness.desktop
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: tools/package
extraMetadata:
  desktopName: app.phoneharness.PhoneHarness.desktop

# The bundled CLI, `serve`, OCR and Python all read this same tree without Electron, so nothing goes into an archive.
asar: false
files:
  - dist
  - assets
  - cli-shim/phone-harness.cjs
  - cli-shim/python/**/*.py
  - native/android/*.dex
  - docs/*.md
  - CHANGELOG.md
  - THIRD-PARTY-NOTICES.md
  - LICENSE
extraResources:
  # app/node_modules, scrcpy-server and runtime/node, from tools/package/stage.ts.
  - from: .cache/package/${os}-${arch}
    to: .
    filter:
      - '**/*'
      - '!**/*.{map,d.ts,d.mts,d.cts,a,o}'
      - '!**/{.bin,obj.target,node_gyp_bins}{,/**}'
  - from: tools/package/scrcpy-server.LICENSE
    to: app/native/android/scrcpy-server.LICENSE

# The app holds Accessibility and Screen Recording, so its binary must not run anyone else's code.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false

mac:
  category: public.app-category.utilities
  icon: assets/icons/app.icns
  minimumSystemVersion: '13.0'
  darkModeSupport: true
  target:
    - { target: dmg, arch: [arm64, x64] }
    # The updater installs from the zip.
    - { target: zip, arch: [arm64, x64] }
  hardenedRuntime: true
  entitlements: tools/package/entitlements.mac.plist
  entitlementsInherit: tools/package/entitlements.mac.plist
  # Takes effect when the APPLE_* variables are set.
  notarize: true
  # The bundle's seal covers data files; signing each one would only add a call to Apple's timestamp server.
  signIgnore: ['\.(woff2?|ttf|png|ico|wasm|gz|dex)$']
  extendInfo:
    LSUIElement: true
    NSLocalNetworkUsageDescription: Phone Harness finds and connects to your phone over Wi-Fi.
    NSBonjourServices: [_adb-tls-pairing._tcp, _adb-tls-connect._tcp]
    NSScreenCaptureUsageDescription: Phone Harness reads the iPhone Mirroring window, so that you and your agent can see your iPhone.
    NSAccessibilityUsageDescription: Phone Harness taps and types in the iPhone Mirroring window.

win:
  icon: assets/icons/app.ico
  target:
    - { target: nsis, arch: [x64] }
nsis:
  oneClick: true
  perMachine: false

# No AppImage: it exists only while it runs, and agents have to find the bundled CLI when the app is closed.
linux:
  category: Utility
  icon: assets/icons/app.png
  executableName: phone-harness-desktop
  syncDesktopName: true
  maintainer: Phone Harness maintainers
  target: [deb, tar.gz]
deb:
  recommends: [adb, libayatana-appindicator3-1]
