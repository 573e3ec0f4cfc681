# shellcheck shell=bash disable=SC2154 # lib.sh sets cache and work.

# flink_checks VERSION JDK [HADOOP]: on the jars of Flink's own lib folder, which hold no Hadoop.
flink_checks() {
  local version=$1 jdk=$2 hadoop=${3:-}
  cached "flink-$version" pypi_source "apache-flink-libraries==$version"
  local jars="$cache/flink-$version/deps/lib/*" checks=FlinkChecks
  [[ -z $hadoop ]] || fetch_hadoop "$hadoop"
  use_jdk "$jdk"
  compile_checks flink "$jars"
  if [[ -n $hadoop ]]; then
    jars+=":$cache/hadoop-$hadoop/*"
    checks=hadoop.PrefixedPathChecks
    compile_checks flink/hadoop "$work/classes:$jars"
  fi
  # Flink's own scripts open these packages.
  export JDK_JAVA_OPTIONS='--add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED'
  run_java "$jars" "dev.lrr.compat.flink.$checks" "$work" "$version"
}

suite flink-1.14.6-jdk8 flink_checks 1.14.6 8
suite flink-1.18.1-jdk8 flink_checks 1.18.1 8
suite flink-1.20.6-jdk17 flink_checks 1.20.6 17
suite flink-2.4.0-jdk17 flink_checks 2.4.0 17
suite flink-1.14.6-hadoop-jdk8 flink_checks 1.14.6 8 2.7.3
suite flink-2.4.0-hadoop-jdk17 flink_checks 2.4.0 17 3.3.6
