package dev.servelens.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BundlesTest {
  private static final Path BUNDLES = Path.of("src/main/resources/dev/servelens/messages");
  private static final Pattern ARGUMENT = Pattern.compile("(?<!\\{)\\{(\\w+)[:}]");

  static Stream<String> names() {
    return Stream.of(BUNDLES.toFile().list())
        .map(file -> file.substring(0, file.lastIndexOf('_')))
        .distinct()
        .sorted();
  }

  private static Map<String, Set<String>> arguments(String file) throws IOException {
    Properties bundle = new Properties();
    try (Reader in = Files.newBufferedReader(BUNDLES.resolve(file))) {
      bundle.load(in);
    }
    Map<String, Set<String>> arguments = new TreeMap<>();
    bundle.forEach(
        (key, text) ->
            arguments.put(
                (String) key,
                ARGUMENT
                    .matcher((String) text)
                    .results()
                    .map(match -> match.group(1))
                    .collect(Collectors.toSet())));
    return arguments;
  }

  @ParameterizedTest
  @MethodSource("names")
  void bothLanguagesHaveTheSameKeysAndArguments(String name) throws IOException {
    assertThat(arguments(name + "_zh.properties"))
        .isNotEmpty()
        .containsExactlyEntriesOf(arguments(name + "_en.properties"));
  }

  @Test
  void everyKeyThatTheCodeSpellsOutExists() throws IOException {
    Pattern use =
        Pattern.compile(
            "(?:(?:Message|Phrase)\\.of\\(|Column\\.(?:text|number|integer|bool|time)\\(\"\\w+\",)\\s*\"([\\w.]+)\"[,)]");
    Set<String> keys = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        use.matcher(Files.readString(file)).results().forEach(match -> keys.add(match.group(1)));
      }
    }
    assertThat(keys).isNotEmpty().filteredOn(key -> !Words.ENGLISH.knows(key)).isEmpty();
  }

  @Test
  void chineseIsSpacedAroundItsArguments() {
    Message chart = Message.of("progress.chart");
    assertThat(Words.CHINESE.text(chart.with("measure", "TTFT"))).isEqualTo("各期进展的 TTFT");
    assertThat(Words.CHINESE.text(Message.of("compare.where").with("load", "并发")))
        .isEqualTo("在并发时");
  }
}
