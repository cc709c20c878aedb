package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.testing.Texts;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a setting comes from, when several sources state it. */
class ResolutionTest {
  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private static final String TABLE = "max_num_seqs,concurrency,output_tps\n32,8,400\n";

  private Settings.Entry slots() {
    return folder.read().runs().get(0).settings().entry("max_num_seqs").orElseThrow();
  }

  @Test
  void eachSourceOutranksTheOneBefore() {
    folder.with("max-seqs-8/sweep.csv", "concurrency,output_tps\n8,400.5\n");
    assertThat(slots())
        .extracting(Settings.Entry::value, Settings.Entry::basis)
        .containsExactly(8L, Basis.PATH);
    folder.with("notes.md", "# Notes\n\nWith max_num_seqs=16 at concurrency 8: 400.5 tok/s.\n");
    assertThat(slots())
        .extracting(Settings.Entry::value, Settings.Entry::basis)
        .containsExactly(16L, Basis.PROSE);
    folder.with("max-seqs-8/sweep.csv", TABLE);
    assertThat(slots())
        .extracting(Settings.Entry::value, Settings.Entry::basis)
        .containsExactly(32L, Basis.RESULT);
    folder.with("max-seqs-8/server.log", Texts.log(10, "'max_num_seqs': 64"));
    assertThat(slots())
        .extracting(Settings.Entry::value, Settings.Entry::basis)
        .containsExactly(64L, Basis.LOG);
    folder.with("servelens.yaml", "settings: {max_num_seqs: 128}\n");
    assertThat(slots())
        .extracting(Settings.Entry::value, Settings.Entry::basis)
        .containsExactly(128L, Basis.USER);
  }

  @Test
  void aDisagreementIsToldOnceWithBothValues() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 64"))
        .with("sweep.csv", TABLE + "32,16,700\n");
    assertThat(folder.finding("setting_conflict")).contains("64", "32", "2 runs");
  }

  @Test
  void spellingsOfOneModelDoNotDisagree() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 64"))
        .with("sweep.csv", "model,concurrency,output_tps\n/models/Heron/,8,400\n");
    assertThat(folder.setting("model")).containsExactly("acme/heron");
    assertThat(folder.findings()).isEmpty();
  }

  @Test
  void aStartAndItsRunsAreOneConfiguration() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 32"))
        .with("sweep.csv", "hardware,concurrency,output_tps\nExample GPU,8,400\n");
    assertThat(folder.read().configurations())
        .singleElement()
        .satisfies(
            config ->
                assertThat(config.starts().get(0).settings().value("hardware"))
                    .isEqualTo("Example GPU"));
  }

  @Test
  void aSavedCommandSpeaksForTheVariantThatItIsNamedAfter() {
    folder
        .with("narrow.sh", "vllm serve acme/heron --max-num-seqs 16\n")
        .with("wide.sh", "vllm serve acme/heron --max-num-seqs 64\n")
        .with("narrow_c8.json", Texts.result(10, 8, 400))
        .with("other_c8.json", Texts.result(11, 8, 450))
        .with("wide_c8.json", Texts.result(12, 8, 500));
    assertThat(folder.setting("max_num_seqs")).containsExactly("16", "-", "64");
  }

  @Test
  void theUsersPathPatternReplacesOurReading() {
    folder
        .with("b512-np32/c8.json", Texts.result(10, 8, 400))
        .with("servelens.yaml", "paths: ['b{block_size}-np{tp}/']\n");
    assertThat(folder.setting("block_size")).containsExactly("512");
    assertThat(folder.setting("max_num_seqs")).containsExactly("-");
  }

  @Test
  void aWorklogsNameSaysNothingOfItsExperiments() {
    folder.with("tp4-notes.md", "# Notes\n\nAt concurrency 8: 400.5 tok/s.\n");
    assertThat(folder.setting("tp")).containsExactly("-");
  }
}
