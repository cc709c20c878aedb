package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.servelens.Servelens;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TableCommandTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeStudy() {
    writeStudy(folder);
  }

  /** A server's log, two results, and a third that was cut short. */
  static void writeStudy(Path folder) {
    Fixtures.write(folder, "server.log", Texts.log(10, "'max_num_seqs': 16"));
    Fixtures.write(folder, "c1.json", Texts.result(10, 1, 100));
    Fixtures.write(folder, "c8.json", Texts.result(10, 8, 400));
    Fixtures.write(folder, "broken.json", Texts.result(10, 4, 300).substring(0, 90));
  }

  /** Users' scripts depend on these. */
  static Stream<Arguments> columns() {
    return Stream.of(
        arguments("files", "file format status note"),
        arguments(
            "measurements", "file line run metric stat value role column definition concurrency"),
        arguments(
            "runs",
            "file line run config tool time status server_file start linked_by concurrency output_tps"),
        arguments(
            "starts",
            "file line start outcome max_num_seqs kv_capacity_tokens kv_cache_gib weights_gib samples max_output_tps"),
        arguments(
            "samples",
            "file line start time output_tps input_tps running waiting kv_usage cache_hit_rate"),
        arguments(
            "requests",
            "file line run start input_tokens output_tokens ttft_ms e2e_ms finish_reason"),
        arguments("failures", "file line start kind evidence advice"),
        arguments(
            "gpu",
            "file line device time gpu_power_w gpu_util vram_gib gpu_temp_c energy_counter_j"),
        arguments(
            "concurrency", "config concurrency repeats output_tps scaling user_output_tps runs"),
        arguments("throughput", "config output_tps input_tps total_tps runs"),
        arguments(
            "kv",
            "config kv_capacity_tokens kv_cache_gib change requests_fit peak_kv_usage outcome"),
        arguments("energy", "run valid rule reason energy_j joules_per_output_token"),
        arguments("findings", "code severity run message"),
        arguments(
            "timeline", "date title settings outcome failure_kind evidence findings next_steps"));
  }

  @ParameterizedTest
  @MethodSource("columns")
  void everyTableHasItsColumnsInEveryFormat(String name, String columns) throws IOException {
    List<String> csv =
        Fixtures.cli("table", name, folder, "--format", "csv").out().lines().toList();
    assertThat(csv.get(0).split(",")).contains(columns.split(" "));
    assertThat(Servelens.read(folder.toString()).table(name).columnNames())
        .containsExactly(csv.get(0).split(","));
    assertThat(
            new ObjectMapper()
                .readTree(Fixtures.cli("table", name, folder, "--format", "json").out()))
        .hasSize(csv.size() - 1);
    for (String format : List.of("text", "md")) {
      assertThat(Fixtures.cli("table", name, folder, "--format", format, "--lang", "zh").status())
          .isZero();
    }
  }

  @Test
  void whereSelectsAndScalingIsAgainstTheLowestLoad() throws IOException {
    JsonNode rows =
        new ObjectMapper()
            .readTree(Fixtures.cli("table", "concurrency", folder, "--format", "json").out());
    assertThat(rows.findValues("scaling")).map(JsonNode::asDouble).containsExactly(1.0, 4.0);
    assertThat(
            new ObjectMapper()
                .readTree(
                    Fixtures.cli(
                            "table", "runs", folder, "--where", "concurrency>4", "--format", "json")
                        .out()))
        .hasSize(1);
  }

  @Test
  void aDamagedFileIsAWarningOrUnderStrictAnError() {
    Fixtures.Outcome lenient = Fixtures.cli("table", "runs", folder);
    assertThat(lenient.status()).isZero();
    assertThat(lenient.err()).contains("broken.json");
    assertThat(Fixtures.cli("table", "runs", folder, "--strict").status()).isEqualTo(2);
  }

  @Test
  void aMistypedNameGetsTheNearest() {
    Fixtures.Outcome outcome = Fixtures.cli("table", "concurency", folder);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("concurrency");
  }

  @Test
  void chineseLinesUpInTheTerminal(@TempDir Path other) {
    Fixtures.write(other, "rows.csv", "variant,concurrency,output_tps\n基线配置,8,400\nfp8,16,500\n");
    List<String> lines =
        Fixtures.cli("table", "runs", other, "--lang", "zh")
            .out()
            .lines()
            .filter(line -> line.contains("rows.csv#"))
            .toList();
    assertThat(lines).hasSize(2);
    // A Chinese character takes two cells and one char.
    assertThat(
            lines.stream()
                .map(
                    line ->
                        line.length() + line.codePoints().filter(Character::isIdeographic).count())
                .distinct())
        .hasSize(1);
  }
}
