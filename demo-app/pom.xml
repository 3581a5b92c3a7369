<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.breakwater</groupId>
    <artifactId>breakwater-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>breakwater-demo-app</artifactId>
  <name>Breakwater demo app</name>

  <dependencies>
    <dependency>
      <groupId>com.openai</groupId>
      <artifactId>openai-java</artifactId>
      <version>${openai.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>

    <!-- For the mock provider. -->
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http2</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Runs the demo once the agent, which is built first, and this module are packaged. -->
      <id>demo</id>
      <properties>
        <!-- With a port, the demo stays up and shows the agent's page there. -->
        <demo.port>off</demo.port>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.basedir}/..</workingDirectory>
                  <arguments>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>dev.breakwater.demo.Demo</argument>
                    <argument>agent/target/breakwater.jar</argument>
                    <argument>demo-app/settings</argument>
                    <argument>${demo.port}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
