package dev.servelens.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Presses Tab in a real bash. */
@EnabledOnOs(OS.LINUX)
class CompletionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "tab, table",
    "table conc, concurrency",
    "kv --kv-cache-g, --kv-cache-gib",
    "kv --engine sg, sglang",
    "table --format js, json"
  })
  void completes(String typed, String offered) throws Exception {
    Fixtures.write(folder, "completion", Fixtures.cli("completion").out());
    String press =
        "source completion; COMP_LINE=\"servelens $1\"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " _complete_servelens; echo \"${COMPREPLY[@]}\"";
    assertThat(new Shell(folder).run("bash", "-c", press, "bash", typed).out().strip())
        .isEqualTo(offered);
  }
}
