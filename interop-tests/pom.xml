<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakehouse</groupId>
    <artifactId>lakehouse-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lakehouse-interop-tests</artifactId>
  <description>Slow tests: against Spark, and against servers</description>

  <dependencies>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-spark-peer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-sqllogic-tests</artifactId>
      <version>${project.version}</version>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-spark-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lakehouse</groupId>
      <artifactId>lakehouse-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
