<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.interlock</groupId>
  <artifactId>interlock-check-peers</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <description>What the checker's benchmark downloads: SpotBugs, and the jars to check</description>

  <dependencies>
    <dependency>
      <groupId>com.github.spotbugs</groupId>
      <artifactId>spotbugs</artifactId>
      <version>4.10.5</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <artifactItems>
            <artifactItem>
              <groupId>com.google.guava</groupId>
              <artifactId>guava</artifactId>
              <version>33.8.0-jre</version>
              <outputDirectory>target/jars</outputDirectory>
            </artifactItem>
            <artifactItem>
              <groupId>com.zaxxer</groupId>
              <artifactId>HikariCP</artifactId>
              <version>5.1.0</version>
              <outputDirectory>target/jars</outputDirectory>
            </artifactItem>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
