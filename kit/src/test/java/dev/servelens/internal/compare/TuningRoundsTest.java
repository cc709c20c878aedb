package dev.servelens.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.check.Made;
import dev.servelens.internal.check.Validity;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rounds of single runs, one variant each, with the traps that such rounds fall into. */
class TuningRoundsTest {
  private static final String SERVER =
      "block_size=16 max_num_seqs=512 max_num_batched_tokens=4096 kv_cache_dtype=auto chunked_prefill=true arg.enforce_eager=false";

  @TempDir static Path folder;
  private static Dataset study;

  /** Each variant changes at most one setting; the three rounds differ in their request rate. */
  @BeforeAll
  static void writeRounds() {
    round(
        10,
        "baseline arg.enforce_eager=true 1850",
        "budget-4096 tp=1 2004",
        "block-32 block_size=32 2000",
        "seqs-256 max_num_seqs=256 2010",
        "budget-2048 max_num_batched_tokens=2048 1996");
    round(
        20,
        "baseline tp=1 3500",
        "unchunked chunked_prefill=false 3905",
        "block-32 block_size=32 3900",
        "seqs-256 max_num_seqs=256 3910",
        "budget-2048 max_num_batched_tokens=2048 3896");
    round(
        40,
        "baseline tp=1 5003",
        "unchunked chunked_prefill=false 5008",
        "block-32 block_size=32 4998",
        "seqs-256 max_num_seqs=256 5001",
        "budget-2048 max_num_batched_tokens=2048 4994",
        "block-64 block_size=64 5005",
        "cache-fp8 kv_cache_dtype=fp8 5900",
        "seqs-16 max_num_seqs=16 3100");
    study = Fixtures.load(folder);
  }

  private static void round(int rate, String... variants) {
    for (String variant : variants) {
      String[] parts = variant.split(" ");
      Map<String, Object> row =
          Fixtures.run("", "tp=1 " + SERVER + " " + parts[1] + " request_rate=" + rate)
              .settings()
              .values();
      row.put("output_tps", parts[2]);
      String values = row.values().stream().map(Values::text).collect(Collectors.joining(","));
      Fixtures.write(
          folder,
          "round" + rate + "/" + parts[0] + ".csv",
          String.join(",", row.keySet()) + "\n" + values + "\n");
    }
  }

  private static Map<String, Verdict> verdictsAt(int rate) {
    ServerConfig baseline = Comparisons.baseline(study, Optional.of("run=round40/baseline.csv#1"));
    return Comparisons.withBaseline(study, baseline, config -> true, Terms.DEFAULTS)
        .pairs()
        .stream()
        .filter(judged -> judged.pair().b().settings().number("request_rate").orElseThrow() == rate)
        .collect(
            Collectors.toMap(
                judged -> judged.pair().b().config(), judged -> judged.changes().get(0).verdict()));
  }

  @Test
  void bothOddBaselinesAreNamed() {
    List<Doubt> findings = Validity.of(study);
    assertThat(findings)
        .extracting(Doubt::code)
        .containsExactly("baseline_differs", "baseline_apart");
    assertThat(Made.text(findings.get(0).message())).contains("enforce_eager=true");
    assertThat(findings.get(1).runs()).containsExactly("round20/baseline.csv#1");
    findings.forEach(
        finding -> assertThat(Made.text(finding.advice())).contains("Run the baseline again"));
  }

  @Test
  void noVariantIsCreditedWithABadBaseline() {
    assertThat(verdictsAt(10)).isNotEmpty().doesNotContainValue(Verdict.BETTER);
    assertThat(verdictsAt(20).values()).hasSize(4).containsOnly(Verdict.UNDECIDED);
  }

  @Test
  void variantsThatAgreeShowWhatIsReal() {
    assertThat(verdictsAt(40))
        .containsEntry("cache-fp8", Verdict.BETTER)
        .containsEntry("seqs-16", Verdict.WORSE)
        .containsEntry("block-64", Verdict.SAME);
  }
}
