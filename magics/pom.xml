<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cortado</groupId>
    <artifactId>cortado-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cortado-magics</artifactId>
  <description>Every magic, and how tables, plans and charts are shown.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cortado</groupId>
      <artifactId>cortado-kernel</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cortado</groupId>
      <artifactId>cortado-job</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>eu.maveniverse.maven.mima</groupId>
      <artifactId>context</artifactId>
      <version>2.4.36</version>
    </dependency>
    <dependency>
      <groupId>eu.maveniverse.maven.mima.runtime</groupId>
      <artifactId>standalone-static</artifactId>
      <version>2.4.36</version>
    </dependency>
  </dependencies>
</project>
