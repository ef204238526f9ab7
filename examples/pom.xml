<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakehouse</groupId>
    <artifactId>lakehouse-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lakehouse-examples</artifactId>
  <description>Programs that show how to embed Lakehouse</description>

  <dependencies>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- A logger for a test to put beside the single jar. On the class path it would clash with the silent one. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-simple</artifactId>
                  <version>${slf4j.version}</version>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/logging</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Runs the tour and the examples from the driver's single jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
