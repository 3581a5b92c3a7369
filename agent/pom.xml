<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.breakwater</groupId>
    <artifactId>breakwater-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>breakwater-agent</artifactId>
  <name>Breakwater agent</name>

  <dependencies>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.18.17</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-agent</artifactId>
      <version>1.18.17</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>1.10.0</version>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
      <version>8.0.2</version>
      <exclusions>
        <!-- Its bare connection needs no other library. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <!-- Linked against the app's own copy at run time, so each is the oldest version supported. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp</artifactId>
      <version>3.14.9</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents</groupId>
      <artifactId>httpclient</artifactId>
      <version>4.5.14</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <version>5.2.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor.netty</groupId>
      <artifactId>reactor-netty-http</artifactId>
      <version>1.1.22</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-core</artifactId>
      <version>4.5.21</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-client</artifactId>
      <version>12.1.15</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>netty-nio-client</artifactId>
      <version>2.31.78</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>entry-point-for-java-8</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java8</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>${lint.test}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <!-- The layout is explained in AgentLoader. -->
            <id>agent-jar</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="jar" value="${project.build.directory}/breakwater.jar"/>
                <property name="classes" value="${project.build.outputDirectory}"/>
                <echo file="${classes}/version.txt" message="${project.version}"/>
                <concat destfile="${classes}/hooks.txt" fixlastline="true" eol="lf">
                  <sort>
                    <fileset dir="${project.basedir}/src/main/hooks"/>
                  </sort>
                </concat>
                <delete file="${jar}"/>
                <!-- Ant reads this form as local time, as a zip stores it, so the bytes are the same in every zone. -->
                <!-- Uncompressed, since every JVM would otherwise inflate each class as it starts. -->
                <jar destfile="${jar}" compress="false" filesonly="true" modificationtime="01/01/2027 12:00 PM">
                  <manifest>
                    <attribute name="Premain-Class" value="dev.breakwater.boot.Premain"/>
                    <attribute name="Agent-Class" value="dev.breakwater.boot.Premain"/>
                    <attribute name="Main-Class" value="dev.breakwater.boot.Premain"/>
                    <attribute name="Can-Retransform-Classes" value="true"/>
                    <attribute name="Implementation-Title" value="Breakwater"/>
                    <attribute name="Implementation-Version" value="${project.version}"/>
                    <attribute name="Created-By" value="Maven"/>
                  </manifest>
                  <sort>
                    <fileset dir="${classes}" includes="dev/breakwater/boot/**"/>
                  </sort>
                  <!-- Only the parts in use, since every JVM reads the list of entries as it starts. -->
                  <mappedresources>
                    <resources>
                      <sort>
                        <fileset dir="${classes}" excludes="dev/breakwater/boot/**"/>
                      </sort>
                      <zipfileset src="${net.bytebuddy:byte-buddy:jar}" includes="net/bytebuddy/jar/asm/*.class"/>
                      <zipfileset src="${com.fasterxml.jackson.core:jackson-core:jar}" includes="com/**/*.class" excludes="**/filter/*,**/package-info.class"/>
                      <zipfileset src="${net.bytebuddy:byte-buddy-agent:jar}" includes="net/bytebuddy/agent/*.class" excludes="**/VirtualMachine*"/>
                      <zipfileset src="${info.picocli:picocli:jar}" includes="picocli/CommandLine*"/>
                      <zipfileset src="${io.prometheus:prometheus-metrics-exposition-textformats:jar}" includes="io/**/*.class" excludes="**/OpenMetrics*"/>
                      <zipfileset src="${io.prometheus:prometheus-metrics-model:jar}" includes="**/snapshots/*.class"/>
                      <zipfileset src="${io.prometheus:prometheus-metrics-config:jar}" includes="**/EscapingScheme.class"/>
                      <zipfileset src="${redis.clients:jedis:jar}" includesfile="${project.basedir}/src/main/jedis-classes.txt"/>
                    </resources>
                    <firstmatchmapper>
                      <globmapper from="*.class" to="private/*.classdata"/>
                      <globmapper from="*" to="private/*"/>
                    </firstmatchmapper>
                  </mappedresources>
                  <zipfileset file="${project.basedir}/../LICENSE" fullpath="META-INF/breakwater/LICENSE"/>
                  <zipfileset src="${net.bytebuddy:byte-buddy:jar}" includes="META-INF/LICENSE,META-INF/NOTICE,META-INF/licenses/*" prefix="META-INF/breakwater/byte-buddy"/>
                  <zipfileset src="${com.fasterxml.jackson.core:jackson-core:jar}" includes="META-INF/*LICENSE*,META-INF/*NOTICE*" prefix="META-INF/breakwater/jackson-core"/>
                  <zipfileset src="${net.bytebuddy:byte-buddy-agent:jar}" includes="META-INF/LICENSE,META-INF/NOTICE" prefix="META-INF/breakwater/byte-buddy-agent"/>
                  <zipfileset src="${io.prometheus:prometheus-metrics-model:jar}" includes="META-INF/LICENSE,META-INF/NOTICE" prefix="META-INF/breakwater/prometheus"/>
                  <!-- Picocli's jar has no copy of its licence, which is the same Apache 2.0 text. -->
                  <zipfileset file="${project.basedir}/../LICENSE" fullpath="META-INF/breakwater/picocli/LICENSE"/>
                  <!-- Nor has Jedis' jar. -->
                  <zipfileset file="${project.basedir}/src/main/licenses/jedis.txt" fullpath="META-INF/breakwater/jedis/LICENSE"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
