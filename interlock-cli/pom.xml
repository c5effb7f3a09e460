<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.interlock</groupId>
    <artifactId>interlock-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>interlock-cli</artifactId>
  <description>The interlock command and its distribution</description>

  <properties>
    <module.name>dev.interlock.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-diagnosis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-metrics</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-watchdog</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-explore</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-junit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-check</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-examples</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-examples-faults</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-agent</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-test-support</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>dist</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/dist.xml</descriptor>
              </descriptors>
              <formats>
                <format>dir</format>
              </formats>
              <finalName>dist</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
