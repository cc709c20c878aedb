package dev.servelens.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a program as a user would, with an environment that the test may change. */
final class Shell {
  /** Tests run in {@code kit/}. */
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  static final Path RUNNABLE_JAR = CHECKOUT.resolve("kit/target/servelens-all.jar");
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();

  Shell(Path folder) {
    this.folder = folder;
  }

  Shell with(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  Fixtures.Outcome jar(Object... arguments) throws IOException, InterruptedException {
    return run(
        Stream.concat(
                Stream.of(JAVA, "-XX:TieredStopAtLevel=1", "-jar", RUNNABLE_JAR),
                Stream.of(arguments))
            .toArray());
  }

  Fixtures.Outcome run(Object... command) throws IOException, InterruptedException {
    Path err = Files.createTempFile("servelens-test", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Fixtures.Outcome outcome = new Fixtures.Outcome(process.waitFor(), out, Files.readString(err));
    Files.delete(err);
    return outcome;
  }

  /** Copies files and folders of the checkout, keeping their places. */
  static void copyFromCheckout(Path target, String... names) throws IOException {
    for (String name : names) {
      try (Stream<Path> paths = Files.walk(CHECKOUT.resolve(name))) {
        for (Path file : paths.filter(Files::isRegularFile).toList()) {
          Path copy = target.resolve(CHECKOUT.relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
  }

  /** Writes a stand-in for a program. */
  static Path script(Path folder, String name, String body) throws IOException {
    Path script = Fixtures.write(folder, name, "#!/bin/sh\n" + body + "\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }
}
