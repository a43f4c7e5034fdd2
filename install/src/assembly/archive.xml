<?xml version="1.0" encoding="UTF-8"?>
<!-- The folder as a zip, which installs with a JDK alone. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/cortado</directory>
      <outputDirectory/>
    </fileSet>
  </fileSets>
</assembly>
