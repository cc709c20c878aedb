package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a release promises to keep: the API, the commands, their flags and the tables' names. */
class SurfaceTest {
  private static final Path RECORD = Path.of("src/test/resources/surface.txt");

  /** The record at the release. It is never edited, and no switch rewrites it. */
  private static final Path RELEASED = Path.of("src/test/resources/surface-released.txt");

  private static List<String> api() throws ClassNotFoundException {
    List<String> lines = new ArrayList<>();
    for (String file :
        Path.of("src/main/java/dev/servelens")
            .toFile()
            .list((folder, name) -> name.matches("\\w+\\.java"))) {
      Class<?> type = Class.forName("dev.servelens." + file.replace(".java", ""));
      if (Modifier.isPublic(type.getModifiers())) {
        lines.add(type.toGenericString());
        Stream.of(type.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
            .forEach(method -> lines.add(method.toGenericString()));
        Stream.of(type.getConstructors())
            .forEach(constructor -> lines.add(constructor.toGenericString()));
        Stream.of(type.getFields()).forEach(field -> lines.add(field.toGenericString()));
      }
    }
    return lines;
  }

  private static List<String> commands() {
    List<String> lines = new ArrayList<>();
    Matcher commands =
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(Fixtures.cli("--help").out().split("Commands:")[1].split("Examples:")[0]);
    while (commands.find()) {
      String command = commands.group(1);
      lines.add("command " + command);
      Pattern.compile("(?m)^ {2,6}(?:(-\\w), )?(--[\\w\\[\\]-]+?)(?:\\[?=|\\s)")
          .matcher(Fixtures.cli(command, "--help").out())
          .results()
          .forEach(
              flag ->
                  lines.add(
                      "flag "
                          + command
                          + " "
                          + flag.group(2)
                          + (flag.group(1) == null ? "" : " " + flag.group(1))));
    }
    return lines;
  }

  private static List<String> surface() throws ClassNotFoundException {
    return Stream.of(
            api().stream()
                .map(
                    line ->
                        line.replaceAll("java\\.(lang|util)\\.|dev\\.servelens\\.|public ", "")),
            commands().stream(),
            Tables.NAMES.stream().map("table "::concat))
        .flatMap(Function.identity())
        .sorted()
        .toList();
  }

  @Test
  void keepsAllThatWasReleased() throws IOException, ClassNotFoundException {
    assertThat(surface()).containsAll(Files.readAllLines(RELEASED));
  }

  @Test
  void growsOnlyOnPurpose() throws IOException, ClassNotFoundException {
    List<String> surface = surface();
    if (System.getProperty("surface.update") != null) {
      Files.write(RECORD, surface);
    }
    assertThat(surface).containsExactlyElementsOf(Files.readAllLines(RECORD));
  }

  @Test
  void exposesNoTypeButItsOwnTheJdksAndOneOfEachLibraryThatUsersCall()
      throws ClassNotFoundException {
    assertThat(
            api().stream()
                .flatMap(
                    line -> Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z]\\w*").matcher(line).results())
                .map(type -> type.group())
                .distinct())
        .filteredOn(type -> !type.matches("java\\..*|dev\\.servelens\\.\\w+"))
        .containsExactlyInAnyOrder(
            "tech.tablesaw.api.Table", "smile.data.DataFrame", "org.jfree.chart.JFreeChart");
  }
}
