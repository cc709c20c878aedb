package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The call that is spared picocli against the same call through it. */
class PlainTableTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeStudy() {
    TableCommandTest.writeStudy(folder);
  }

  private static String[] words(String call) {
    return Stream.of(call.split(" "))
        .map(word -> word.replace("STUDY", folder.toString()))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "table runs STUDY, 0",
    "table starts STUDY --format json, 0",
    "table concurrency STUDY/c1.json STUDY/c8.json --format CSV, 0",
    "table kv STUDY --format md, 0",
    "table runz STUDY, 2",
    "table runs STUDY/absent.json, 2",
    "table runs STUDY/broken.json, 2"
  })
  void itPrintsAndEndsAsTheParsedCallDoes(String call, int status) {
    String[] plain = words(call);
    String[] parsed = words(call + " --lang en");
    assertThat(PlainTable.parse(null, plain)).isNotNull();
    assertThat(PlainTable.parse(null, parsed)).isNull();

    Fixtures.Outcome outcome = Fixtures.cli((Object[]) plain);
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome).isEqualTo(Fixtures.cli((Object[]) parsed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table",
        "table runs",
        "table runs --format csv",
        "table runs STUDY --format",
        "table runs STUDY --format xml",
        "table runs STUDY --format csv --format json",
        "table runs --format csv STUDY",
        "table runs STUDY --where concurrency=8",
        "table runs STUDY -h",
        "table runs -- STUDY",
        "--redact table runs STUDY",
        "compare STUDY STUDY"
      })
  void everyOtherCallIsLeftToTheParser(String call) {
    assertThat(PlainTable.parse(null, words(call))).isNull();
  }
}
