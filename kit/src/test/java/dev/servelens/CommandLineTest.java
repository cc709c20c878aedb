package dev.servelens;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.servelens.internal.kv.predict.Knob;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A notebook can do whatever a command can, and gets the same output. */
class CommandLineTest {
  private static final String CLI = "dev.servelens.internal.cli..";

  @TempDir static Path folder;
  private static String path;
  private static Study study;

  @BeforeAll
  static void writeStudy() {
    StringBuilder csv =
        new StringBuilder("model,max_num_seqs,concurrency,output_tps,ttft_ms_p90\n");
    for (int seqs : new int[] {4, 16, 64}) {
      for (int users : new int[] {1, 4, 16, 64}) {
        for (int repeat = 0; repeat < 3; repeat++) {
          double rate = 90 * Math.pow(Math.min(seqs, users), 0.8) * (1 + 0.004 * repeat);
          csv.append(
              "/home/mira/models/tiny,"
                  + seqs
                  + ","
                  + users
                  + ","
                  + rate
                  + ","
                  + (40 + 30.0 * users / seqs + repeat)
                  + "\n");
        }
      }
    }
    Fixtures.write(folder, "study/sweep.csv", csv.toString());
    Fixtures.write(folder, "study/cut.json", "{\"output_throughput\": 12");
    path = folder.resolve("study").toString();
    study = Servelens.read(path);
  }

  @Test
  void theCommandLineCallsOnlyTheApi() {
    noClasses()
        .that()
        .resideInAPackage(CLI)
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.servelens.internal..").and(resideOutsideOfPackage(CLI)))
        .check(
            new ClassFileImporter()
                .withImportOption(location -> !location.contains("Test"))
                .importPackages(CLI));
  }

  private static Fixtures.Outcome cli(String call) {
    return Fixtures.cli(
        Stream.of(call.split(" ")).map(word -> word.replace("STUDY", path)).toArray());
  }

  private static void assertSame(String call, Result result) {
    assertThat(cli(call).out()).isNotBlank().isEqualTo(result.toString());
    assertThat(cli(call + " --format json --lang zh --redact").out())
        .isEqualTo(result.redacted().toText(Format.JSON, Language.CHINESE));
  }

  @ParameterizedTest
  @CsvSource({"--wide, WIDE_TEXT", "--format md, MARKDOWN", "--format csv, CSV"})
  void everyFormatIsTheApis(String flag, Format format) {
    assertThat(cli("check STUDY --lang both " + flag).out())
        .isEqualTo(study.check().toText(format, Language.BOTH));
  }

  @Test
  void tables() {
    assertSame(
        "table runs STUDY --where concurrency=4 --where output_tps>273.5",
        study.only("runs", "concurrency=4", "output_tps>273.5"));
    assertSame(
        "table throughput STUDY --set gpus=2",
        Servelens.reader().set("gpus", 2).read(path).only("throughput"));
    assertThat(study.only("runs").toText(Format.CSV, Language.ENGLISH)).contains("mira");
    assertThat(study.only("runs").redacted().toText(Format.CSV, Language.ENGLISH))
        .contains("/tiny")
        .doesNotContain("mira");
  }

  @Test
  void verdicts() {
    assertSame(
        "compare STUDY --where concurrency=4 --where concurrency=16 --margin 5% --metric output_tps",
        study.compare("concurrency=4", "concurrency=16").margin(0.05).metrics("output_tps"));
    assertSame(
        "compare STUDY --baseline max_num_seqs=16 --show differences",
        study.compareWithBaseline("max_num_seqs=16").only("differences"));
    assertSame(
        "check STUDY --where max_num_seqs=4 --slo ttft_ms_p90<100 --any",
        study.where("max_num_seqs=4").check("ttft_ms_p90<100").anyPoint());
    Fixtures.Outcome failed = cli("check STUDY --slo ttft_ms_p90<100 --format csv");
    assertThat(failed.status()).isOne();
    assertThat(failed.err()).contains(study.check("ttft_ms_p90<100").decision(Language.ENGLISH));
  }

  @Test
  void models() {
    String points =
        Fixtures.write(folder, "points.csv", "max_num_seqs,concurrency\n32,8\n").toString();
    assertSame("fit STUDY --predict " + points, study.fit().predictFile(points));
    assertSame(
        "advise STUDY --goal ttft_ms_p90 --slo output_tps>200",
        study.adviseFor("ttft_ms_p90", "output_tps>200"));
  }

  @Test
  void kvHasAFlagForEverySettingOfTheCalculator() {
    String config =
        Fixtures.write(
                folder,
                "config.json",
                "{\"num_hidden_layers\": 4, \"num_attention_heads\": 8, \"hidden_size\": 512, \"max_position_embeddings\": 4096}")
            .toString();
    assertSame(
        "kv --config " + config + " --kv-cache-gib 2 --vary tp=1,2",
        KvCalculator.of(config).set("kv_cache_gib", 2).vary("tp", 1, 2));
    String completion = cli("completion fish").out();
    for (Knob knob : Knob.values()) {
      assertThat(completion)
          .containsPattern(
              "from kv' -l " + knob.flag().substring(2) + " .*" + String.join(" ", knob.choices()));
    }
  }

  @Test
  void reportsAndUpdates() {
    Path typed = folder.resolve("typed");
    Path called = folder.resolve("called");
    Study judged =
        Servelens.reader().targets("ttft_ms_p90<100").baseline("max_num_seqs=16").read(path);
    String flags =
        " STUDY --slo ttft_ms_p90<100 --baseline max_num_seqs=16 --redact --lang zh -o " + typed;

    Report report = judged.report().redacted().language(Language.CHINESE);
    report.writeTo(called);
    assertThat(cli("report" + flags).out()).isEqualTo(report.toText(Language.CHINESE));
    assertThat(typed.resolve("report.md")).hasSameBinaryContentAs(called.resolve("report.md"));

    Progress update =
        ProgressLog.in(called + "-log")
            .track("output_tps")
            .margin("5%")
            .language(Language.CHINESE)
            .redacted()
            .add(judged);
    assertThat(cli("progress" + flags + "-log --track output_tps --margin 5% --format csv").out())
        .isEqualTo(update.toText(Format.CSV, Language.CHINESE));
    assertThat(update.page()).content().doesNotContain("mira");
  }

  @Test
  void warningsAndErrorsInBothLanguages() {
    assertThat(study.warnings(Language.CHINESE)).singleElement().asString().contains("cut.json");
    String warning = "警告：" + study.warnings(Language.CHINESE).get(0);
    assertThatThrownBy(() -> study.select("concurrency=3"))
        .isInstanceOfSatisfying(
            ServelensException.class,
            e ->
                assertThat(cli("fit STUDY --where concurrency=3 --lang zh").err().lines())
                    .containsExactly(warning, "servelens：" + e.getMessage(Language.CHINESE)));
  }

  @Test
  void readingTellsItsProgressAndAnEmptyStudyHasEveryTable() {
    List<Long> left = new CopyOnWriteArrayList<>();
    Servelens.reader().onProgress((done, total) -> left.add(total - done)).read(path);
    assertThat(left).contains(0L);
    assertThat(Study.empty().tableNames())
        .isNotEmpty()
        .allMatch(name -> Study.empty().table(name).isEmpty());
  }
}
