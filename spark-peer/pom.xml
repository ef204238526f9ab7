<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lakehouse</groupId>
    <artifactId>lakehouse-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lakehouse-spark-peer</artifactId>
  <description>Runs Spark SQL in a child JVM, as a judge and a peer</description>

  <!-- Spark needs the versions that it was built with. -->
  <properties>
    <hadoop.version>3.3.4</hadoop.version>
    <jackson.version>2.15.2</jackson.version>
    <parquet.version>1.13.1</parquet.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.6</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Writes Spark's class path to target/spark.classpath, and copies each format's jars to target/formats. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>spark</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>compile</includeScope>
              <outputFile>${project.build.directory}/spark.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>formats</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.iceberg</groupId>
                  <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
                  <version>${iceberg.version}</version>
                  <outputDirectory>${project.build.directory}/formats/iceberg</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>io.delta</groupId>
                  <artifactId>delta-spark_2.12</artifactId>
                  <version>${delta.version}</version>
                  <outputDirectory>${project.build.directory}/formats/delta</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>io.delta</groupId>
                  <artifactId>delta-storage</artifactId>
                  <version>${delta.version}</version>
                  <outputDirectory>${project.build.directory}/formats/delta</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hudi</groupId>
                  <artifactId>hudi-spark3.5-bundle_2.12</artifactId>
                  <version>1.0.2</version>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-hive_2.12</artifactId>
                  <version>3.5.6</version>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hive</groupId>
                  <artifactId>hive-exec</artifactId>
                  <version>2.3.9</version>
                  <classifier>core</classifier>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hive</groupId>
                  <artifactId>hive-common</artifactId>
                  <version>2.3.9</version>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hive</groupId>
                  <artifactId>hive-serde</artifactId>
                  <version>2.3.9</version>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.hive</groupId>
                  <artifactId>hive-metastore</artifactId>
                  <version>2.3.9</version>
                  <outputDirectory>${project.build.directory}/formats/hudi</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
