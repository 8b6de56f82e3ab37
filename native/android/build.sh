#!/usr/bin/env bash
# Builds the reader's dex, by default over the committed one. It needs JDK 17; both compilers are pinned.
set -euo pipefail
cd "$(dirname "$0")/../.."
source native/android/maven.sh

framework=$(artifact "$oldest_framework")
ecj=$(artifact org.eclipse.jdt:ecj:3.38.0)
r8=$(artifact com.android.tools:r8:8.5.35)
out=.cache/reader/main
rm -rf "$out" && mkdir -p "$out"

java -jar "$ecj" --release 8 -encoding UTF-8 -proc:none -warn:-deprecation -classpath "$framework" -d "$out" \
  native/android/src/main/java
java -cp "$r8" com.android.tools.r8.D8 --release --min-api 26 --lib "$framework" \
  --lib "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" \
  --output "$out" "$out"/dev/phoneharness/*.class
mv "$out/classes.dex" "${1:-native/android/reader.dex}"
