#!/usr/bin/env bash
# The on-phone reader: its dex is rebuilt and compared, linked against real frameworks, and run under Robolectric.
set -euo pipefail
cd "$(dirname "$0")/../.."
source native/android/maven.sh
work=.cache/reader

native/android/build.sh "$work/rebuilt.dex"
cmp "$work/rebuilt.dex" native/android/reader.dex || {
  echo 'reader.dex does not match its source. Run native/android/build.sh and commit the result.' >&2
  exit 1
}

rm -rf "$work/libraries"
maven copy-dependencies -f native/android/pom.xml -DoutputDirectory="$PWD/$work/libraries"
for archive in "$work"/libraries/*.aar; do unzip -p "$archive" classes.jar >"$archive.jar"; done
oldest=$(artifact "$oldest_framework")
middle=$(artifact org.robolectric:android-all:12-robolectric-7732740)
newest=$(artifact org.robolectric:android-all:17-robolectric-15733970)
java_api=$(artifact net.sf.androidscents.signature:android-api-level-26:8.0.0_r2:signature)

rm -rf "$work/test" && mkdir -p "$work/test"
javac -nowarn -proc:none -encoding UTF-8 -cp "$work/main:$work/libraries/*:$middle" -d "$work/test" \
  native/android/src/test/java/dev/phoneharness/*.java

java -cp "$work/test:$work/libraries/*" dev.phoneharness.LinkCheck \
  native/android/reader.dex "$work/main" "$java_api" "$oldest" "$middle" "$newest"
java -Dmaven.repo.local="$repository" --add-opens java.base/java.io=ALL-UNNAMED \
  --add-opens java.base/jdk.internal.access=ALL-UNNAMED -cp "$work/test:$work/main:$work/libraries/*:$middle" \
  org.junit.runner.JUnitCore dev.phoneharness.TranscriptTest dev.phoneharness.SessionTest
