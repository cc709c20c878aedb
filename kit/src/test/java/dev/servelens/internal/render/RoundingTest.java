package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import org.junit.jupiter.params.provider.CsvSource;
import java.util.stream.IntStream;
import java.util.List;
import dev.servelens.internal.vocabulary.Message;
import org.junit.jupiter.params.ParameterizedTest;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Unit;
import static org.assertj.core.api.Assertions.assertThat;
/** A figure and its interval are shown to one place. */
class RoundingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      1.16  @ 1.14 @ 1.18  @ 1.16 times the speed (1.14 to 1.18)
      3.44  @ 2.81 @ 3.86  @ 3.4 times the speed (2.8 to 3.9)
      0.851 @ 0.77 @ 0.933 @ 0.85 times the speed (0.77 to 0.93)
      1.22  @ 1.04 @ 1.41  @ 1.22 times the speed (1.04 to 1.41)
      """)
  void aRatioLiesVisiblyInsideItsInterval(double ratio, double low, double high, String text) {
    Message effect =
        Message.of("model.effect.measured").with("ratio", ratio).with("low", low).with("high", high).with("measure", "speed");

    assertThat(Words.ENGLISH.text(effect)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0.293, 0.05, 0.452, +29% +5% +45%", "0.054, -0.031, 0.142, +5.4% -3.1% +14.2%", "0.24, 0.003, 0.38, +24.0% +0.3% +38.0%", "-0.92, -0.997, -0.5, -92.0% -99.7% -50.0%"})
  void aTablesChangeAndItsEndsShareAPlaceThatHidesNoSign(double change, double low, double high, String cells) {
    Rows rows =
        Rows.of("one", Message.verbatim(""), List.of(0))
            .add(Column.number("change", "compare.change", Unit.CHANGE), row -> change)
            .add(Column.number("low", "compare.low", Unit.CHANGE), row -> low)
            .add(Column.number("high", "compare.high", Unit.CHANGE), row -> high)
            .build();

    assertThat(IntStream.range(0, 3).mapToObj(column -> Words.ENGLISH.cell(rows, 0, column))).containsExactly(cells.split(" ", -1));
  }
}
