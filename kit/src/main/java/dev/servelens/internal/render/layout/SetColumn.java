package dev.servelens.internal.render.layout;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.render.ShownTable;
import dev.servelens.internal.render.Span;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A column of a table in one language, with the room that it needs, in ems and without padding.
 *
 * @param unit empty if it has none
 * @param cells a missing value is {@link #MISSING}
 */
public record SetColumn(
    String name, String unit, boolean numeric, List<String> cells, List<Tone> tones) {
  public static final String MISSING = "–";

  private static final double BOLD = 1.08;

  /** A longer word, such as a path, may be broken. */
  private static final double LONGEST_WORD = 13;

  /** A longer heading wraps before any cell does. */
  private static final double WIDEST_NAME = 10;

  /** A sentence is not squeezed into less than this. */
  private static final double NARROWEST_PROSE = 11;

  /** Chinese may break anywhere, but is not set one character to a line. */
  private static final Pattern WORD = Pattern.compile("\\p{IsHan}{1,4}|[^\\s\\p{IsHan}]+");

  private static final Pattern WORD_OF_NAME =
      Pattern.compile("\\p{IsHan}{1,3}|[^\\s_\\p{IsHan}]+_?");

  public static List<SetColumn> of(ShownTable table, Words words) {
    return IntStream.range(0, table.columns().size())
        .mapToObj(index -> of(table, words, index))
        .toList();
  }

  private static SetColumn of(ShownTable table, Words words, int index) {
    Column column = table.columns().get(index);
    List<String> cells = new ArrayList<>();
    List<Tone> tones = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      List<Span> spans = table.cell(words, row, index);
      cells.add(
          spans.isEmpty() ? MISSING : spans.stream().map(Span::text).collect(Collectors.joining()));
      tones.add(table.tone(row, index));
    }
    String unit = column.unit().hasSymbol() ? words.text(column.unit().label()) : "";
    return new SetColumn(words.heading(column.label()), unit, table.isNumeric(index), cells, tones);
  }

  /** The least width at which no number, and no word of a usual length, is broken. */
  public double least() {
    double heading =
        Math.max(Math.min(WIDEST_NAME, BOLD * longest(WORD_OF_NAME, name)), longest(WORD, unit));
    if (numeric) {
      return Math.max(heading, widestCell());
    }
    double word = cells.stream().mapToDouble(cell -> longest(WORD, cell)).max().orElse(0);
    double prose = Math.min(NARROWEST_PROSE, widestCell() / 2);
    return Math.max(heading, Math.max(weight() * word, prose));
  }

  /** The width at which no cell wraps, nor a heading of a usual length. */
  double most() {
    double heading = Math.min(WIDEST_NAME, BOLD * TextExtent.of(name));
    return Math.max(least(), Math.max(heading, widestCell()));
  }

  public boolean hasTones() {
    return tones.stream().anyMatch(tone -> tone != Tone.NEUTRAL);
  }

  /** The name and the unit on one line. */
  public String heading() {
    return unit.isEmpty() ? name : name + " (" + unit + ")";
  }

  private double weight() {
    return hasTones() ? BOLD : 1;
  }

  private double widestCell() {
    return weight() * cells.stream().mapToDouble(TextExtent::of).max().orElse(0);
  }

  private static double longest(Pattern word, String text) {
    DoubleStream words =
        word.matcher(text).results().mapToDouble(each -> TextExtent.of(each.group()));
    return Math.min(LONGEST_WORD, words.max().orElse(0));
  }
}
