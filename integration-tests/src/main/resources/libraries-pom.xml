<?xml version="1.0" encoding="UTF-8"?>
<!-- Filled in by the harness, to ask Maven for a class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.breakwater</groupId>
  <artifactId>libraries</artifactId>
  <version>0</version>
  <dependencyManagement>
    <dependencies>%s</dependencies>
  </dependencyManagement>
  <dependencies>%s</dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
