<?xml version="1.0" encoding="UTF-8"?>
<!-- Spark's Java compiler without its signature: a class-data archive leaves signed classes out. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>janino</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.codehaus.janino:*</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>META-INF/*.*</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
