<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.interlock</groupId>
    <artifactId>interlock-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>interlock-bom</artifactId>
  <packaging>pom</packaging>
  <description>One version for all of Interlock's libraries, and none for anybody else's</description>

  <properties>
    <unpublished>false</unpublished>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-diagnosis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-metrics</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-watchdog</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-explore</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-check</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.interlock</groupId>
        <artifactId>interlock-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <pomElements>
            <dependencyManagement>interpolate</dependencyManagement>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
