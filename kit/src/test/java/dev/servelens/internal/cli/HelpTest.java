package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Version;
import dev.servelens.internal.testing.Fixtures;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every command's help has examples, and they use only flags that exist. */
class HelpTest {
  private static final Pattern FLAG = Pattern.compile("(?<= )--?[a-z][a-z-]*");

  static List<String> commands() {
    return Fixtures.cli("completion", "fish")
        .out()
        .lines()
        .filter(line -> line.contains("__fish_use_subcommand"))
        .map(line -> line.split(" -a ")[1].split(" ")[0])
        .toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void hasExamples(String command) {
    Fixtures.Outcome help = Fixtures.cli(command, "--help");
    assertThat(help.status()).isZero();
    String[] parts = help.out().split("Examples:", 2);
    assertThat(parts).hasSize(2);
    List<String> examples =
        parts[1]
            .lines()
            .filter(line -> line.contains("servelens " + command))
            .map(line -> line.substring(line.indexOf("servelens " + command)))
            .toList();
    assertThat(examples).hasSizeGreaterThanOrEqualTo(2);
    for (String example : examples) {
      FLAG.matcher(example)
          .results()
          .forEach(
              flag -> assertThat(parts[0]).as(example).containsPattern(flag.group() + "[^a-z-]"));
    }
  }

  @Test
  void theTopLevelHelpListsEveryCommand() {
    assertThat(commands()).contains("table", "kv", "notebook");
    assertThat(Fixtures.cli("--help").out()).contains(commands()).contains("Examples:");
  }

  @Test
  void printsItsVersion() {
    assertThat(Fixtures.cli("--version").out())
        .isEqualToIgnoringNewLines("servelens " + Version.NUMBER);
  }
}
