package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.llamaBench;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.WrittenLimit;
import dev.servelens.internal.vocabulary.Metric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the sentences of a report add to its tables and blocks. */
class SentencesBesideResultsTest extends PullRequest {
  private static final String PREFILL =
      "| threads | pp512 t/s |\n|-|-|\n| 8 | 412.86 |\n| 16 | 731.52 |\n\n";

  @ParameterizedTest
  @CsvSource({"731, 2", "732, 2", "655, 3"})
  void aSentenceThatCutsOrRoundsACellIsNoRun(int speed, int runs) {
    note(PREFILL + "Decode reaches " + speed + " t/s, prefill 412 t/s.");
    assertThat(folder.read().runs()).hasSize(runs);
  }

  @Test
  void aMeanThatIsQuotedWithItsDeviationCountsOnce() {
    note(
        "First:\n\n"
            + llamaBench("131.24 ± 1.17")
            + "\nFor reference:\n\n"
            + llamaBench("131.24 ± 1.17"));
    assertThat(folder.read().runs()).hasSize(1);
  }

  @Test
  void theSentenceThatIntroducesAResultNamesItsMachine() {
    note(
        "Here is what the change gives me on the RTX-4070 in my desktop machine at home:\n\n"
            + llamaBench("88.10 ± 0.31")
            + "\nThe laptop, which has an M3-Max and was on its battery all along, is slower:\n\n"
            + llamaBench("52.40 ± 0.12"));
    assertThat(folder.setting("hardware")).containsExactly("RTX 4070", "M3 MAX");
    assertThat(folder.runs("inferred")).allMatch(names -> names.toString().contains("hardware"));
  }

  @ParameterizedTest
  @CsvSource({
    "It was all run on a Ryzen-5950X., Ryzen 5950X",
    "It has a Ryzen-5950X and some GPU., -",
    "It needs an MI300X+ card., -",
    "I also have an RTX 3060 somewhere., -"
  })
  void aProcessorIsTheHardwareOnlyWithoutAGpu(String words, String hardware) {
    note(words + "\n\n## Results\n\n" + PREFILL);
    assertThat(folder.setting("hardware")).containsOnly(hardware);
  }

  @Test
  void aRunOnTheProcessorDoesNotGetTheNotesGpu() {
    note(
        "The box has an EPYC 7402 and an RTX 3090.\n\n## Results\n\n"
            + llamaBench("9.10 ± 0.01").replace("CUDA", "CPU"));
    assertThat(folder.setting("hardware")).containsExactly("EPYC 7402");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Decode is 61.5 t/s up from 55.2 t/s. | after | before",
        "Decode is 61.5 t/s vs 55.2 t/s on main. | after | before",
        "Decode is 61.5 t/s (warm cache) vs 55.2 t/s (cold cache). | warm cache | cold cache"
      })
  void twoFiguresOfASentenceAreNamedByTheWordsWithThem(String words, String first, String second) {
    note(words.replace("Decode", "TG-128"));
    assertThat(folder.setting("arg.variant")).containsExactly(first, second);
  }

  @Test
  void aLongLabelKeepsItsSide() {
    String label = "**Using the older path for the quantisation of all the activations (%s)**\n";
    note(
        label.formatted("BEFORE")
            + fenced(serving(8, 400))
            + label.formatted("AFTER")
            + fenced(serving(8, 440)));
    assertThat(folder.setting("arg.variant"))
        .map(name -> name.split(":", -1)[0])
        .containsExactly("before", "after");
  }

  @ParameterizedTest
  @CsvSource({
    "Which flags would get me over 40 tok/s?, 0",
    "This laptop chip finally achieves decode speed > 40 tok/s with little effort., 0",
    "Decode must be over 40 tok/s., 1"
  })
  void neitherAQuestionNorABoastStatesALimit(String words, int limits) {
    note(fenced(serving(8, 400)) + words);
    assertThat(folder.read().facts(WrittenLimit.class)).hasSize(limits);
  }

  @Test
  void aLengthMayStandBeforeItsName() {
    note("3000 input len, 200 output len\nbefore: 921.79 token/s\nafter: 985.14 token/s");
    assertThat(folder.setting("input_len")).containsExactly("3000", "3000");
    assertThat(folder.setting("output_len")).containsExactly("200", "200");
  }

  @Test
  void aLinkToAnEnginesPullRequestNamesTheEngine() {
    note("It follows https://github.com/some-org/sglang/pull/12.\n\n" + PREFILL);
    assertThat(folder.setting("engine")).containsOnly("sglang");
  }

  @Test
  void aKernelBenchmarksExceptionIsNoFailedStart() {
    note(
        fenced(
                """
            Traceback (most recent call last):
              File "/src/vllm/benchmarks/kernels/bench_norm.py", line 4, in <module>
                from fastnorm import fuse
            ImportError: cannot import name 'fuse' from 'fastnorm'
            """)
            + PREFILL);
    assertThat(folder.read().starts()).noneMatch(start -> start.failure() != null);
  }

  @ParameterizedTest
  @CsvSource({
    "For days my team has tried hard to get anything out of Qwen3-14B., Qwen3-14B",
    "Qwen3-14B fails and Qwen3-8B works., -"
  })
  void aFailedStartIsOfTheOneModelThatItsReportNames(String words, String model) {
    note(
        words
            + "\n\n## Log\n"
            + fenced("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n"));
    assertThat(folder.read().starts())
        .map(start -> start.settings().text("model").orElse("-"))
        .containsExactly(model);
  }

  @Test
  void twoSidesThatAgreeByChanceStayTwoRuns() {
    note("Before:\n\n" + llamaBench("12.34 ± 0.01") + "\nAfter:\n\n" + llamaBench("12.34 ± 0.01"));
    assertThat(folder.read().runs()).hasSize(2);
  }

  @Test
  void aModelThatASentenceComparesWithIsNotItsOwn() {
    note(
        fenced("vllm serve Qwen/Qwen3-32B --port 1\n")
            + "We get 450.5 tok/s, faster than Llama-3-8B.");
    assertThat(folder.setting("model")).containsExactly("Qwen/Qwen3-32B");
  }

  @Test
  void timesThatAddUpInAnotherSectionAreNoSpeeds() {
    note(
        "## Speed\n\nThroughput is in tok/s.\n\n## Time\n\n| Prefill | Decode | Total |\n|-|-|-|\n| 0.4 | 9.6 | 10.0 |\n\n## More\n\n"
            + PREFILL);
    assertThat(folder.read().runs()).noneMatch(run -> run.figure(Metric.TOTAL_TPS).isPresent());
  }

  @Test
  void aPcsBackendRulesOutApplesChip() {
    String rows = llamaBench("88.10 ± 0.31").replace("CUDA", "NEON");
    note(
        "Using my M2-Max.\n\n"
            + rows
            + rows.lines().toList().get(2).replace("NEON", "AVX2").replace("88.10", "9.40"));
    assertThat(folder.setting("hardware")).containsExactly("M2 MAX", "-");
  }

  @Test
  void aSideKeepsItsNameBesideALongAside() {
    note(
        "Baseline (with the older kernel chosen and with prefix caching switched off):\n"
            + fenced(serving(8, 400))
            + "With change:\n"
            + fenced(serving(8, 440)));
    assertThat(folder.setting("arg.variant")).containsExactly("Baseline", "With change");
  }

  @Test
  void aRetractionThatASentenceQuotesIsNoFailedStart() {
    note(
        "With --tp 2 the run goes on after the error \"Decode out of memory happened\".\n\n"
            + PREFILL);
    assertThat(folder.read().starts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "## On H100, ## Our other machine, -",
    "Hardware: H100, After a long while I did the whole thing again at home on my old RTX-4090 box:, RTX 4090"
  })
  void aLaterTableDoesNotGetTheMachineOfTheFirst(String first, String second, String machine) {
    String table = "\n\n| Conc | output tok/s |\n|-|-|\n| 4 | %s |\n\n";
    note(first + table.formatted("151.5") + second + table.formatted("91.5"));
    assertThat(folder.setting("hardware")).containsExactly("H100", machine);
  }
}
