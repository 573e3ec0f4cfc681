<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lrr</groupId>
    <artifactId>lrr-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lrr-hadoop</artifactId>
  <description>Adapters for Hadoop</description>

  <dependencies>
    <dependency>
      <groupId>dev.lrr</groupId>
      <artifactId>lrr-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-common</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-client-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lrr</groupId>
      <artifactId>lrr-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
