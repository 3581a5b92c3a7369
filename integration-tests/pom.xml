<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.breakwater</groupId>
    <artifactId>breakwater-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>breakwater-integration-tests</artifactId>
  <name>Breakwater integration tests</name>

  <properties>
    <it.java.home>${java.home}</it.java.home>
    <it.excluded.tags>matrix</it.excluded.tags>
  </properties>

  <dependencies>
    <dependency>
      <!-- Orders the build only: tests meet the agent as a jar in another JVM. -->
      <groupId>dev.breakwater</groupId>
      <artifactId>breakwater-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.breakwater</groupId>
      <artifactId>breakwater-demo-app</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dit.maven.offline=${settings.offline}</argLine>
          <excludedGroups>${it.excluded.tags}</excludedGroups>
          <systemPropertyVariables>
            <it.agent>${project.basedir}/../agent/target/breakwater.jar</it.agent>
            <it.java.home>${it.java.home}</it.java.home>
            <it.maven.home>${maven.home}</it.maven.home>
            <it.maven.repository>${settings.localRepository}</it.maven.repository>
            <it.maven.settings>${session.request.userSettingsFile.path}</it.maven.settings>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Adds the tests tagged "matrix": further versions of clients that are covered already. -->
      <id>matrix</id>
      <properties>
        <it.excluded.tags>none</it.excluded.tags>
      </properties>
    </profile>
    <profile>
      <!-- Runs every test again with the apps on another JDK. -->
      <id>second-jdk</id>
      <activation>
        <property>
          <name>it.second.java.home</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>second-jdk</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>second-jdk</reportNameSuffix>
                  <systemPropertyVariables>
                    <it.java.home>${it.second.java.home}</it.java.home>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
