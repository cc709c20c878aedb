package dev.servelens.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.internal.render.AtomicFiles;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
  private static final List<String> FILES =
      List.of("report.html", "report.md", "report.json", "report.xlsx");

  @TempDir Path top;

  private Path study() {
    return top.resolve("study");
  }

  /** The text of every file that was written, the workbook's parts included. */
  private static String everything(Path folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (file.toString().endsWith(".xlsx")) {
          try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry part : Collections.list(zip.entries())) {
              all.append(new String(zip.getInputStream(part).readAllBytes(), UTF_8));
            }
          }
        } else if (!file.toString().endsWith(".png")) {
          all.append(Files.readString(file));
        }
      }
    }
    return all.toString();
  }

  @Test
  void theH200ReportOpensWithItsAnswersInBothLanguages() throws IOException {
    Fixtures.Outcome outcome = Fixtures.cli("report", Fixtures.H200, "-o", top);

    assertThat(outcome.out())
        .containsSubsequence("Question:", "Use b2048-np32", "Evidence:", "Cost:", "Targets:", "What could overturn it:", "Next step:");
    assertThat(outcome.out().replaceAll("\\s+", " "))
        .contains(
            "165 runs, 11 working configurations, 13 server starts",
            "b2048-np32, with output throughput of 1,416 tok/s",
            "rises from 411 tok/s at max_num_batched_tokens=64 to 1,416 at 2,048 (3.4×)",
            "ITL p99 grows from 26.1 ms to 98.4 ms",
            "out of memory (1), bad argument (1)",
            "Run next")
        .containsPattern("The same step gives \\+2\\d% at concurrency 1\\.");
    FILES.forEach(name -> assertThat(top.resolve(name)).isNotEmptyFile());
    assertThat(Files.readString(top.resolve("report.md")))
        .containsSubsequence("The fastest of 11", "11 个配置中最快的是")
        .hasSizeLessThan(65_536);
  }

  @Test
  void sectionsWithoutDataAreLeftOut() throws IOException {
    Fixtures.cli(
        "report",
        Fixtures.write(study(), "c8.json", Texts.result(10, 8, 400)), "-o", top, "--full", "--lang", "en"); assertThat(Files.readAllLines(top.resolve("report.md"))) .filteredOn(line -> line.startsWith("## "))
        .contains("## Concurrency", "## Method", "## Sources")
        .doesNotContain("## KV cache", "## Energy and cost", "## Timeline", "## Why jobs failed");
  }

  @Test
  void theSameInputGivesTheSameReportWhateverTheLocaleAndZoneAndNeverReadsItself()
      throws IOException {
    Fixtures.write(study(), "server.log", Texts.log(10, "'max_num_seqs': 16"));
    Fixtures.write(study(), "c8.json", Texts.result(10, 8, 1400.5));
    Fixtures.write(study(), "c1.json", Texts.result(10, 1, 200.5));
    Path reports = study().resolve("reports");
    Fixtures.cli("report", study(), "-o", reports);
    String first = everything(reports);
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("tr-TR"));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      Fixtures.cli("report", study(), "-o", reports);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
    assertThat(everything(reports)).isEqualTo(first);
    assertThat(Fixtures.load(study()).runs()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "progress"})
  void credentialsAndPromptsAreInNoOutputAndRedactionHidesTheRest(String command)
      throws IOException {
    String arguments =
        "'api_key': 'sk-inventedKey0123456789', 'host': '198.51.100.7', 'download_dir': '/home/wren/models', 'tokenizer': '/home/wren/tok'";
    Fixtures.write(study(), "server.log", Texts.log(10, arguments));
    Fixtures.write(
        study(),
        "c8.json",
        Texts.result(10, 8, 400).replace("{", "{\"generated_texts\": [\"a private answer\"], "));
    Fixtures.write(
        study(),
        "notes.md",
        "# Notes\n\n## 2026-03-02 Move to gpu7.corp.example\n\nStartup failed on 198.51.100.7: OOM, with HF_TOKEN=hf_inventedToken0123456789abcd.\n");

    String plain =
        Fixtures.cli(command, study(), "-o", top.resolve("plain")).out()
            + everything(top.resolve("plain"));
    String shared =
        Fixtures.cli(command, study(), "-o", top.resolve("shared"), "--redact").out()
            + everything(top.resolve("shared"));

    assertThat(plain).contains("198.51.100.7", "gpu7.corp.example", "wren");
    assertThat(Stream.of("inventedKey", "inventedToken", "private answer").filter(plain::contains))
        .isEmpty();
    assertThat(
            Stream.of(
                    "inventedKey", "inventedToken", "198.51.100.7", "gpu7", "wren", top.toString())
                .filter(shared::contains))
        .isEmpty();
  }

  @Test
  void textFromInputsStaysText() throws IOException {
    Fixtures.write(
        study(),
        "rows.csv",
        "variant,concurrency,output_tps\n<img src=x onerror=alert(1)>,8,400\n=1+1,8,500\n");
    Fixtures.cli("report", study(), "-o", top.resolve("out"));
    assertThat(Files.readString(top.resolve("out/report.html")))
        .contains("&lt;img src=x")
        .doesNotContain("<img src=x");
    assertThat(everything(top.resolve("out"))).doesNotContain("<f>1+1");
    assertThat(Fixtures.cli("table", "runs", study(), "--format", "csv").out())
        .contains("'=1+1")
        .doesNotContain(",=1+1");
  }

  @Test
  void aWriteThatFailsLeavesTheEarlierReportWhole() throws IOException {
    Fixtures.write(top, "report.md", "earlier");
    AtomicFiles.Content full =
        out -> {
          throw new IOException("No space left on device");
        };
    try (AtomicFiles files = new AtomicFiles()) {
      assertThatThrownBy(
              () ->
                  files.stageAll(
                      top, Map.of("report.md", AtomicFiles.text("later"), "report.html", full)))
          .hasMessageContaining("No space");
    }
    assertThat(top.toFile().list()).containsExactly("report.md");
    assertThat(top.resolve("report.md")).hasContent("earlier");
  }
}
