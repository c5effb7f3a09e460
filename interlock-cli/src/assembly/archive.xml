<?xml version="1.0" encoding="UTF-8"?>
<!-- The release: the command, its completion, the manual and the monitoring files, in one folder. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>command.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../monitoring</directory>
      <outputDirectory>monitoring</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>../README.md</source>
    </file>
    <file>
      <source>../CHANGELOG.md</source>
    </file>
    <file>
      <source>${project.build.directory}/interlock.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
  </files>
</assembly>
