<?xml version="1.0" encoding="UTF-8"?>
<!-- The JVM puts an agent's jar on the class path, so all but the entry point is in a folder that no class path reads. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>agent</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/entry-point</directory>
      <outputDirectory>/</outputDirectory>
    </fileSet>
    <!-- Constants that the command compiles against. -->
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>/</outputDirectory>
      <includes>
        <include>dev/interlock/agent/internal/RunFolder.class</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>META-INF/isolated</outputDirectory>
      <excludes>
        <exclude>dev/interlock/agent/*.class</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>META-INF/isolated</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>**/module-info.class</exclude>
          <exclude>META-INF/MANIFEST.MF</exclude>
          <exclude>META-INF/maven/**</exclude>
          <exclude>META-INF/versions/**</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
