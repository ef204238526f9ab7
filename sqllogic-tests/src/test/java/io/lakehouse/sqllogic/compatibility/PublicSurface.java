package io.lakehouse.sqllogic.compatibility;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.lakehouse.cli.Main;
import io.lakehouse.planner.option.Options;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** What programs and scripts can name, a line for each promise, so that an addition never changes a line. */
final class PublicSurface {
    private static final List<String> PACKAGES = List.of("io.lakehouse.jdbc", "io.lakehouse.storage.arrow");

    private PublicSurface() {}

    static NavigableSet<String> lines() {
        NavigableSet<String> lines = new TreeSet<>();
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages(PACKAGES).stream()
                        .filter(type -> PACKAGES.contains(type.getPackageName()))
                        .map(JavaClass::reflect)
                        .filter(PublicSurface::isVisible)
                        .flatMap(PublicSurface::describe)
                        .forEach(lines::add);
        Options.all().forEach(option -> lines.add("option " + option.name()));
        CommandSpec.forAnnotatedObject(Main.class).optionsMap().keySet().forEach(flag -> lines.add("shell " + flag));
        return lines;
    }

    private static boolean isVisible(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return Modifier.isPublic(type.getModifiers()) && (outer == null || isVisible(outer));
    }

    private static Stream<String> describe(Class<?> type) {
        Stream<String> supertypes = supertypes(type)
                .map(Class::getName)
                .filter(name -> !name.contains(".internal.") && !name.equals(Object.class.getName()))
                .map(name -> "is a " + name);
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Arrays::stream)
                .filter(member -> !member.isSynthetic()
                        && (Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers())))
                .map(member -> signature(member).replace(type.getName() + "." + member.getName(), member.getName()));
        return Stream.of(Stream.of(type.toGenericString().replace(" " + type.getName(), "")), supertypes, members)
                .flatMap(part -> part)
                .map(line -> type.getName() + ": " + line);
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.<Class<?>>concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)));
    }

    /** Without the modifiers that no caller can notice. */
    private static String signature(Member member) {
        String declared = member instanceof Executable executable
                ? executable.toGenericString()
                : ((Field) member).toGenericString();
        return declared.replaceAll("\\b(synchronized|abstract|default) ", "");
    }
}
