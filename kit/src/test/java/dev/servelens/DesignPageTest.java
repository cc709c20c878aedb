package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The page that follows a file through the code is true to the tree. */
class DesignPageTest {
  private static final Path PAGE = Path.of("../docs/design.md");

  @Test
  void everyClassAndMethodThatItNamesExists() throws IOException {
    Map<String, Path> classes = new HashMap<>();
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      files.forEach(file -> classes.put(file.getFileName().toString().replace(".java", ""), file));
    }
    Matcher named =
        Pattern.compile("`(?<type>[A-Z]\\w+)(?:\\.(?<method>\\w+))?`")
            .matcher(Files.readString(PAGE));
    int count = 0;
    for (; named.find(); count++) {
      assertThat(classes).as(named.group()).containsKey(named.group("type"));
      if (named.group("method") != null) {
        assertThat(classes.get(named.group("type")))
            .content()
            .contains(" " + named.group("method") + "(");
      }
    }
    assertThat(count).isPositive();
  }

  @Test
  void theSentenceThatItFollowsIsTheReportsOwn() throws IOException {
    String quoted =
        Files.readAllLines(PAGE).stream()
            .filter(line -> line.startsWith("> "))
            .findFirst()
            .orElseThrow();
    assertThat(new Study(Fixtures.h200()).report().toString().replaceAll("\\s+", " "))
        .contains("- " + quoted.substring(2));
  }
}
