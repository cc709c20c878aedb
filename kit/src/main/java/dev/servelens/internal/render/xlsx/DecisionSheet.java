package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Widths;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.jspecify.annotations.Nullable;

/** The decision page in one language, on one printed page, with lines to sign it. */
final class DecisionSheet {
  private static final int LABEL_WIDTH = 22;
  private static final int FIGURE_WIDTH = 6;
  private static final int WIDEST_SIDE = 24;
  private static final int NUMBER_WIDTH = 9;
  private static final int SIDE_WIDTH = 13;
  private static final int TEXT_WIDTH = 13;
  private static final float GAP = 7;
  private static final float ROOM_TO_SIGN = 16;

  /** For a page without a table. */
  private static final List<Integer> PLAIN_WIDTHS = List.of(LABEL_WIDTH, 18, 14, 18, 14, 24);

  private final Words words;
  private final Wording wording;
  private final Referents referents;
  private final Optional<Sides> sides;
  private final List<Integer> widths;
  private final FreeSheet sheet;
  private final SheetPlan plan;

  DecisionSheet(
      Book book,
      XSSFSheet frame,
      Words words,
      SheetPlan plan,
      Referents referents,
      Optional<Sides> sides) {
    this.words = words;
    this.wording = new Wording(List.of(words));
    this.referents = referents;
    this.sides = sides;
    this.plan = plan;
    widths = plan.decision().map(this::widths).orElse(PLAIN_WIDTHS);
    sheet = new FreeSheet(book, frame, widths);
  }

  /** The table's first column takes two, and a limit and a mark follow its last. */
  private List<Integer> widths(Rows table) {
    List<Integer> widths = new ArrayList<>(List.of(LABEL_WIDTH));
    for (Column column : table.forPeople().columns()) {
      widths.add(
          widths.size() == 1
              ? FIGURE_WIDTH
              : Sides.BOTH.contains(column.name())
                  ? sideWidth(column.label())
                  : column.type() == Column.Type.NUMBER ? NUMBER_WIDTH : TEXT_WIDTH);
    }
    widths.addAll(
        List.of(NUMBER_WIDTH, sides.map(both -> sideWidth(both.name("b"))).orElse(SIDE_WIDTH)));
    while (widths.size() < PLAIN_WIDTHS.size()) {
      widths.add(TEXT_WIDTH);
    }
    return widths;
  }

  /** Wide enough that no word of a configuration's name is broken, within reason. */
  private int sideWidth(Message name) {
    int longest =
        Arrays.stream(words.heading(name).split(" ", -1)).mapToInt(Widths::of).max().orElse(0);
    return Math.max(SIDE_WIDTH, Math.min(WIDEST_SIDE, longest + 2));
  }

  void write(Message title) {
    sheet.across(Entry.text(words.heading(title), Look.TITLE));
    Block.unfolded(plan.page()).forEach(this::block);
    if (plan.decision().isEmpty()) {
      note("book.decision.limits", new ArrayList<>());
    }
    sign();
    sheet.print(Printing.Page.SINGLE);
  }

  private void block(Block block) {
    if (block instanceof Block.Labelled entry) {
      labelled(entry);
    } else if (block instanceof Block.Banner banner) {
      Entry text = Entry.text(words.text(banner.text()), Look.of(banner.tone(), Look.HEADING));
      sheet.spread(List.of(new FreeSheet.Spread(text.ruled(), widths.size())), 2 * GAP);
      sheet.add(List.of(), GAP);
    } else if (block instanceof Block.Tabular table) {
      plan.decision().filter(table.rows()::equals).ifPresent(this::table);
    } else {
      TextRow.of(block).forEach(line -> sheet.across(line.entry(words)));
    }
  }

  private void labelled(Block.Labelled entry) {
    String label = words.heading(entry.label());
    String bullet = entry.items().size() > 1 ? "• " : "";
    String text =
        entry.items().stream()
            .map(item -> bullet + words.text(item))
            .collect(Collectors.joining("\n"));
    sheet.spread(
        List.of(
            new FreeSheet.Spread(Entry.text(label, Look.BOLD), 1),
            new FreeSheet.Spread(Entry.text(text, Look.WRAPPED), widths.size() - 1)),
        GAP / 2);
  }

  private void table(Rows table) {
    List<Integer> shown =
        table.forPeople().columns().stream().map(column -> table.indexOf(column.name())).toList();
    sheet.across(Entry.text(words.heading(table.title()), Look.BOLD));
    List<Entry> header = new ArrayList<>();
    for (int index : shown) {
      Column column = table.columns().get(index);
      Look look = column.type() == Column.Type.NUMBER ? Look.RIGHT_HEADER : Look.CENTRED_HEADER;
      header.add(Entry.text(words.heading(column.label()), header.isEmpty() ? Look.HEADER : look));
    }
    sides.ifPresent(
        both ->
            Stream.of(
                    Message.of("check.limit"),
                    Message.of("book.decision.mark").with("b", both.name("b")))
                .forEach(
                    label -> header.add(Entry.text(words.heading(label), Look.CENTRED_HEADER))));
    row(header);
    int first = sheet.next();
    List<String> edits = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      row(figures(table, row, shown, edits));
    }
    new PassMarks(referents.editables(), wording)
        .colour(
            sheet.sheet(),
            new CellRangeAddress(first, sheet.next() - 1, shown.size() + 2, shown.size() + 2));
    note(referents.runs().isPresent() ? "book.decision.live" : "book.decision.limits", edits);
  }

  /** One row, which adds to {@code edits} a condition for each figure that it may show changed. */
  private List<Entry> figures(Rows table, int row, List<Integer> shown, List<String> edits) {
    Formulas formulas = new Formulas(table, referents);
    Formulas.Line line =
        column ->
            shown.contains(column)
                ? new CellReference(sheet.next(), shown.indexOf(column) + 1).formatAsString()
                : null;
    List<Entry> entries = new ArrayList<>();
    for (int column : shown) {
      Entry plain = cell(table.columns().get(column), table.value(row, column), entries.isEmpty());
      entries.add(formulas.live(row, column, plain, line, wording));
      if (Sides.BOTH.contains(table.columns().get(column).name())
          && plain.value() instanceof Double was) {
        edits.add("ABS(" + line.address(column) + "-(" + was + "))>" + Math.abs(was) / 1e9);
      }
    }
    sides.ifPresent(
        both -> entries.addAll(marked(both, String.valueOf(table.value(row, "metric")))));
    return entries.stream().map(Entry::ruled).toList();
  }

  private Entry cell(Column column, @Nullable Object value, boolean first) {
    if (value instanceof Number number) {
      return Entry.number(number, Look.of(column.unit(), Math.abs(number.doubleValue())));
    }
    Tone tone = value instanceof Coded coded ? coded.tone() : Tone.NEUTRAL;
    return Entry.text(words.cell(column, value), first ? Look.WRAPPED : Look.verdict(tone));
  }

  /** A figure's limits, and the candidate's mark. */
  private List<Entry> marked(Sides both, String metric) {
    List<PassLine> bounds = referents.editables().on(metric);
    PassMarks marks = new PassMarks(referents.editables(), wording);
    List<PassMarks.Trial> trials = new ArrayList<>();
    for (PassLine bound : bounds) {
      both.of(bound, "b")
          .map(
              reading ->
                  new Calc(
                      referents.editables().cell(bound, LimitsSheet.CANDIDATE),
                      Formulas.number(reading.value())))
          .ifPresent(figure -> trials.add(new PassMarks.Trial(bound, figure)));
    }
    Entry nothing = Entry.text("", Look.WRAPPED);
    return List.of(
        bounds.isEmpty() ? nothing : marks.limits(bounds),
        marks.of(trials).filter(any -> trials.size() == bounds.size()).orElse(nothing));
  }

  /** What is recalculated, and a warning that shows once the page no longer agrees with itself. */
  private void note(String key, List<String> edits) {
    Editables editables = referents.editables();
    if (!editables.isEmpty()) {
      Message note = Message.of(key).with("sheet", Message.of("book.limits"));
      sheet.across(Entry.text(words.text(note), Look.NOTE));
      edits.add(editables.edited());
      String warning = Calc.quoted(words.text("book.decision.edited"));
      sheet.across(
          new Entry("", Look.ALERT)
              .live("IF(OR(" + String.join(",", edits) + ")," + warning + ",\"\")"));
    }
  }

  private void row(List<Entry> entries) {
    List<FreeSheet.Spread> spreads = new ArrayList<>();
    entries.forEach(entry -> spreads.add(new FreeSheet.Spread(entry, spreads.isEmpty() ? 2 : 1)));
    sheet.spread(spreads, 0);
  }

  private void sign() {
    int last = widths.size() - 2 * (widths.size() / 3);
    List<FreeSheet.Spread> spreads = new ArrayList<>();
    for (String key : List.of("reviewer", "date", "signature")) {
      Entry line = Entry.text(words.text("book.decision." + key), Look.BLANK_LINE).ruled();
      spreads.add(new FreeSheet.Spread(line, spreads.size() == 2 ? last : widths.size() / 3));
    }
    sheet.spread(spreads, ROOM_TO_SIGN);
  }
}
