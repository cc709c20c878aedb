package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.Table;

class ExtendingTest {
  private static final RunReader ACME =
      (lines, run) -> {
        for (int i = 0; i < lines.size(); i++) {
          String[] fields = lines.get(i).split(" ");
          if (fields[0].equals("RESULT")) {
            run.accept(i + 1, Map.of("concurrency", fields[1], "output_tps", fields[2]));
          }
        }
      };

  @TempDir Path folder;

  private Study read(StudyReader reader) {
    return reader.read(folder.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "acme 1\nRESULT 4 410.5\nRESULT 8 700\n",
        "\uFEFFacme 1\r\nRESULT 4 410.5\r\nRESULT 8 700"
      })
  void aReaderGivesRunsWithTheirLines(String text) {
    Fixtures.write(folder, "a.acme", text);

    assertThat(read(Servelens.reader().format("acme", "*.acme", ACME)).listRuns())
        .extracting(
            run -> run.get("concurrency"),
            run -> run.get("output_tps"),
            run -> run.origin().replaceAll(".*/", ""))
        .containsExactly(tuple(4.0, 410.5, "a.acme:2"), tuple(8.0, 700.0, "a.acme:3"));
  }

  @Test
  void aReaderThatFailsOrFitsNothingIsNamedAndTheRestIsRead() {
    Sweep.write(folder);
    Fixtures.write(folder, "a.acme", "RESULT 4");
    Study study =
        read(
            Servelens.reader()
                .format("acme", "*.acme", ACME)
                .format("idle", "*.none", ACME)
                .logRule("boots", "booted"));

    assertThat(study.listRuns()).hasSize(18);
    assertThat(String.join("\n", study.warnings(Language.ENGLISH)))
        .contains("a.acme", "stopped at", "*.none", "fits no line");
  }

  @Test
  void aLogRuleGivesEachStartItsOwnFigureCountOrSetting() {
    String start = "INFO 05-01 1%d:00:00 [api_server.py:1] vLLM API server version 0.9.0\n";
    String line = "INFO 05-01 1%d:00:05 [acme.py:1] warmed %s in %d secs\n";
    Fixtures.write(
        folder,
        "server.log",
        start.formatted(0)
            + line.formatted(0, "red", 5)
            + line.formatted(0, "red", 7)
            + start.formatted(1)
            + line.formatted(1, "blue", 9));
    Table starts =
        read(Servelens.reader()
                .logRule("warm_s", "in (\\d+) secs")
                .logRule("warmings", "warmed")
                .logRule("arg.shade", "warmed (\\w+)"))
            .table("starts");

    assertThat(starts.numberColumn("warm_s").asDoubleArray()).containsExactly(7, 9);
    assertThat(starts.numberColumn("warmings").asDoubleArray()).containsExactly(2, 1);
    assertThat(starts.stringColumn("arg.shade").asList()).containsExactly("red", "blue");
  }

  @Test
  void aMetricAndACheckHoldForTheirReaderAlone() {
    Sweep.write(folder);
    Study study =
        read(
            Servelens.reader()
                .metric("each (tok/s)", run -> run.get("output_tps") / run.get("concurrency"))
                .check("slow", Severity.WARNING, run -> run.get("each") < 99, "Slow", "慢"));

    assertThat(study.listFindings())
        .filteredOn(finding -> finding.code().equals("slow"))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.runs()).hasSize(3);
              assertThat(finding.severity()).isEqualTo(Severity.WARNING);
              assertThat(finding.message(Language.CHINESE)).contains("慢");
            });
    assertThat(read(Servelens.reader()).runs().columnNames()).doesNotContain("each");
  }

  @Test
  void aJarIsLoadedWhenItIsNamedAndOnlyThen() throws IOException {
    Path source =
        Fixtures.write(
            folder,
            "src/Acme.java",
            """
        public class Acme implements dev.servelens.Extension {
          public void addTo(dev.servelens.StudyReader reader) {
            reader.metric("twice", run -> 2 * run.get("output_tps"));
          }
        }
        """);
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            null,
            "-proc:none",
            "-cp",
            System.getProperty("java.class.path"),
            source.toString());
    Path runs = Sweep.write(folder.resolve("in")).getParent();
    Path jar = runs.resolve("acme.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Acme.class"));
      Files.copy(source.resolveSibling("Acme.class"), out);
      out.putNextEntry(new JarEntry("META-INF/services/dev.servelens.Extension"));
      out.write("Acme".getBytes(StandardCharsets.UTF_8));
    }

    assertThat(
            Fixtures.cli(
                    "summarise",
                    runs,
                    "--metric",
                    "twice",
                    "--best",
                    "--extension",
                    jar,
                    "--format",
                    "csv")
                .out())
        .contains(",4800");
    assertThat(Fixtures.cli("summarise", runs, "--metric", "twice").status()).isEqualTo(2);
    assertThatThrownBy(() -> Servelens.reader().withJar(source.toString()))
        .hasMessageContaining("META-INF/services");
  }
}
