package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Texts;
import dev.servelens.internal.vocabulary.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      value = {
        "title: x\\ntime_zome: UTC => servelens.yaml:2 => time_zone",
        "settings:\\n  max_num_seq: 8 => servelens.yaml:2 => max_num_seqs",
        "columns:\\n  - column: lag\\n    as: ttft_m => servelens.yaml:3 => ttft_ms",
        "time_zone: Asia/Shangai => servelens.yaml:1 => Asia/Shanghai",
        "gpu_price: cheap => servelens.yaml:1 => gpu_price",
        "format_version: 99 => servelens.yaml:1 => 99",
        "title: a\\n  b: [ => servelens.yaml:2 => YAML",
        "targets:\\n  - ttft_p90<5 => servelens.yaml:2 => ttft_ms_p90",
      })
  void aMistakeNamesItsLineAndTheNearestWord(String text, String place, String remedy) {
    Fixtures.write(folder, "c8.json", Texts.result(10, 8, 400));
    Fixtures.write(folder, "servelens.yaml", text.replace("\\n", "\n"));
    Fixtures.Outcome outcome = Fixtures.cli("check", folder);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(place, remedy);
  }

  /** The fixture stays as it is: every later version must read it. */
  @Test
  void everyKeyOfFormatOneTakesEffect() throws IOException {
    Files.copy(
        Path.of("src/test/resources/stored/v1/servelens.yaml"), folder.resolve("servelens.yaml"));
    Fixtures.write(
        folder,
        "logs/one.log",
        Texts.log(10, "'max_num_seqs': 16") + Texts.log(12, "'max_num_seqs': 64"));
    Fixtures.write(folder, "t512/u8-first.csv", "when,speed,lag\n2026-03-02 18:10:00,400,0.25\n");
    Fixtures.write(folder, "scratch/c8.json", Texts.result(10, 8, 1));

    Dataset data = Fixtures.load(folder);

    assertThat(data.title()).isEqualTo("Heron 调优");
    BenchRun run = data.runs().get(0);
    assertThat(data.runs()).hasSize(1);
    assertThat(run.settings().values())
        .contains(
            entry("hardware", "Example GPU"),
            entry("workload", "chat"),
            entry("max_num_batched_tokens", 512L),
            entry("concurrency", 8L),
            entry("max_num_seqs", 64L));
    assertThat(run.time().orElseThrow()).hasToString("2026-03-02T10:10:00Z");
    assertThat(
            List.of(
                run.value(Metric.OUTPUT_TPS).orElseThrow(),
                run.value(Metric.TTFT_MS).orElseThrow()))
        .containsExactly(400.0, 250.0);
    Wishes wishes = data.wishes();
    assertThat(Target.all(wishes)).map(Target::toString).containsExactly("ttft_ms<500", "mix>=700");
    assertThat(wishes.thresholds()).containsOnlyKeys("gpu_temp_c");
    assertThat(wishes.gpuPrice()).hasValue(2.5);
    assertThat(
            List.of(
                wishes.currency(),
                wishes.energyRule().orElseThrow().text(),
                wishes.baseline().orElseThrow().text(),
                wishes.track().get(0).text()))
        .containsExactly("USD", "strict", "max_num_seqs=64", "output_tps");
  }

  @Test
  void eachPathUsesItsOwnFile() {
    for (String name : List.of("left", "right")) {
      Fixtures.write(folder, name + "/c8.json", Texts.result(10, 8, 400 + name.length()));
      Fixtures.write(
          folder, name + "/servelens.yaml", "settings:\n  hardware: " + name + " card\n");
    }
    assertThat(Fixtures.load(folder.resolve("left"), folder.resolve("right")).runs())
        .map(run -> run.settings().value("hardware"))
        .containsExactly("left card", "right card");
  }
}
