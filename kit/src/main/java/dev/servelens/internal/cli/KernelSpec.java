package dev.servelens.internal.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.servelens.Language;
import java.io.File;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells Jupyter how to start IJava with this very copy of servelens. */
final class KernelSpec {
  private static final String START_UP =
      """
      import dev.servelens.*;
      import static dev.servelens.Language.*;
      import tech.tablesaw.api.*;
      import static tech.tablesaw.aggregate.AggregateFunctions.*;
      Notebook.install();
      """;

  private KernelSpec() {}

  /** The text of {@code kernel.json}. */
  static String of(Path prefix, Language language, String javaOptions) {
    ObjectNode spec = JsonNodeFactory.instance.objectNode();
    List<String> command = new ArrayList<>();
    command.add(java(prefix).toString());
    // Without -ea a failed assert in a cell would pass.
    command.addAll(
        List.of(
            "-ea",
            "-Djava.awt.headless=true",
            "-Dfile.encoding=UTF-8",
            "-XX:+UseSerialGC",
            "-XX:MaxRAMPercentage=75"));
    Stream.of(javaOptions.split("\\s+")).filter(word -> !word.isEmpty()).forEach(command::add);
    command.addAll(
        List.of(
            "-cp", classPath(prefix), "io.github.spencerpark.ijava.IJava", "{connection_file}"));
    command.forEach(spec.putArray("argv")::add);
    spec.put("display_name", "Java").put("language", "java").put("interrupt_mode", "message");
    spec.putObject("env")
        .put("IJAVA_STARTUP_SCRIPT", START_UP + "Notebook.language(" + language.name() + ");\n");
    return spec.toPrettyString();
  }

  /** Ours comes first, because IJava's jar holds an older commons-lang3. */
  private static String classPath(Path prefix) {
    return Stream.concat(
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of),
            JupyterHome.kernelJar(prefix).stream())
        .map(entry -> entry.toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** This Java if it can compile; a bare runtime leaves that to the JDK that came with IJava. */
  private static Path java(Path prefix) {
    boolean compiles =
        ModuleFinder.ofSystem().find("jdk.jshell").isPresent()
            && Files.exists(Path.of(System.getProperty("java.home"), "lib", "ct.sym"));
    Path root = Jupyter.WINDOWS ? prefix.resolve("Library") : prefix;
    Path home =
        compiles ? Path.of(System.getProperty("java.home")) : root.resolve(Path.of("lib", "jvm"));
    return home.resolve(Path.of("bin", "java"));
  }
}
