<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.interlock</groupId>
    <artifactId>interlock-parent</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>interlock-examples</artifactId>
  <description>A timestamp service on Netty and SQLite</description>

  <dependencies>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-watchdog</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.interlock</groupId>
      <artifactId>interlock-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Interlock's plugin, as a service would use it. -Dquick leaves it out. -->
    <profile>
      <id>checked</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.interlock</groupId>
            <artifactId>interlock-maven-plugin</artifactId>
            <version>${project.version}</version>
            <executions>
              <execution>
                <id>catalog</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>catalog</goal>
                </goals>
              </execution>
              <execution>
                <id>strip</id>
                <phase>package</phase>
                <goals>
                  <goal>strip</goal>
                </goals>
                <configuration>
                  <!-- The demo arms the points of the main jar. -->
                  <classifier>stripped</classifier>
                </configuration>
              </execution>
              <execution>
                <id>check</id>
                <phase>verify</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- The ordinary tests again, on the stripped jar. -->
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <classesDirectory>${project.build.directory}/${project.build.finalName}-stripped.jar</classesDirectory>
              <includes>
                <include>**/*Test.java</include>
                <include>**/StrippedJar.java</include>
              </includes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
