package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalRatesTest {
  @ParameterizedTest
  @CsvSource({"9000, true", "400, false"})
  void tooManyTokensForAnAnswerBeforeItsFirstAreThePrompts(int speed, boolean total) {
    String note =
        """
        # Long prompts

        With ISL=64K and 8 users:

        | build | Mean TTFT | Token throughput |
        |---|---|---|
        | wren | 30.0 s | %d tok/s |
        """
            .formatted(speed);
    List<Fact> read = List.copyOf(Reads.of("notes.md", note).all(BenchRun.class));

    assertThat(Facts.of(BenchRun.class, TotalRates.refile(read)))
        .singleElement()
        .matches(run -> run.figure(Metric.TOTAL_TPS).isPresent() == total);
  }
}
