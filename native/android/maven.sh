# Sourced from the repository's root. Everything that Maven fetches goes under .cache.
repository="$PWD/.cache/maven"

maven() {
  local goal=$1
  shift
  mvn --quiet --batch-mode -Dmaven.repo.local="$repository" \
    "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:$goal" "$@" >&2
}

# Prints the path of GROUP:NAME:VERSION[:TYPE], fetching it first if need be.
artifact() {
  local group name version type
  IFS=: read -r group name version type <<<"$1"
  local path="$repository/${group//.//}/$name/$version/$name-$version.${type:-jar}"
  [ -f "$path" ] || maven get -Dartifact="$1" -Dtransitive=false
  echo "$path"
}

oldest_framework=org.robolectric:android-all:8.0.0_r4-robolectric-r1
