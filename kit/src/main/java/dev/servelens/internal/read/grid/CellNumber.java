package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.WrittenAmount;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cell's number with what people write around it: {@code 85 ms}, {@code 2.5k}, {@code 51.2 ± 0.4}
 * or {@code 58/60}.
 *
 * <p>An array counts as its mean.
 *
 * @param outOf the number after a slash
 */
record CellNumber(Json number, Json spread, Json outOf, String unit) {
  private static final Pattern SECOND =
      Pattern.compile(
          " ?(?:±|\\+/-) ?(?<spread>\\d[\\d.,]{0,30}+)|(?: ?/ ?| (?:out )?of )(?<outOf>\\d{1,12}+)");
  private static final Pattern LEADING =
      Pattern.compile("[~≈ ]*+(?<number>\\d[\\d,]{0,15}+(?:\\.\\d{1,15}+)?)");

  /**
   * A footnote's mark, or in brackets a count's share, the range of the repeats or a missing
   * remark.
   */
  private static final Pattern GLOSS =
      Pattern.compile(
          "(?<=[\\d\\p{L}])(?:\\\\?[*†‡]{1,2}| \\((?:[-–—X]|[Nn]/?[Aa])\\)| ?[(\\[]\\d[\\d.,]{0,20}+ ?(?:[-–~] ?\\d[\\d.,]{0,20}+)[)\\]])$|(?<=^\\d{1,9}) \\(\\d[\\d.]{0,6}+%\\)$");

  private static final Pattern MINUTES =
      Pattern.compile("(?<m>\\d{1,4}) ?m(?:in)? ?(?<s>\\d{1,2}(?:\\.\\d{1,9})?) ?s");
  private static final int LONGEST = 100;

  /** The number that any text begins with, or NaN. */
  static double leading(String text) {
    Matcher leading = LEADING.matcher(text);
    return leading.lookingAt() ? Records.group(0, leading, "number").number() : Double.NaN;
  }

  static CellNumber of(Json value) {
    if (value.isArray()) {
      double mean =
          Arrays.stream(value.numbers()).filter(Double::isFinite).average().orElse(Double.NaN);
      return of(Json.number(value.line(), mean, ""));
    }
    if (value.isNumber() || !value.isScalar()) {
      return new CellNumber(value, Json.MISSING, Json.MISSING, "");
    }
    Matcher minutes = MINUTES.matcher(value.text());
    if (minutes.matches()) {
      BigDecimal seconds =
          new BigDecimal(minutes.group("s"))
              .add(
                  BigDecimal.valueOf(
                      Duration.ofMinutes(Integer.parseInt(minutes.group("m"))).toSeconds()));
      return new CellNumber(
          Records.printed(value.line(), seconds.toPlainString()), Json.MISSING, Json.MISSING, "s");
    }
    Matcher second =
        SECOND.matcher(
            value.text().length() > LONGEST ? "" : GLOSS.matcher(value.text()).replaceFirst(""));
    Optional<WrittenAmount> written = WrittenAmount.of(second.replaceFirst(""), Notation.POINT);
    if (written.isEmpty()) {
      return of(Json.MISSING);
    }
    WrittenAmount amount = written.get();
    boolean paired = second.find(0);
    // A lone M may be megabytes, which only the column's metric can tell.
    boolean scaled = !paired && amount.scale() > 1 && WrittenUnit.of(amount.suffix()).isEmpty();
    BigDecimal number =
        new BigDecimal(amount.digits())
            .scaleByPowerOfTen(scaled ? (int) Math.round(Math.log10(amount.scale())) : 0);
    return new CellNumber(
        Json.number(value.line(), number.doubleValue(), number.toString()),
        paired ? Records.group(value.line(), second, "spread") : Json.MISSING,
        paired ? Records.group(value.line(), second, "outOf") : Json.MISSING,
        scaled ? amount.unit() : amount.suffix());
  }
}
