package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.DataValidation;
import org.apache.poi.ss.usermodel.DataValidationConstraint;
import org.apache.poi.ss.usermodel.DataValidationHelper;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/**
 * The cells that a reviewer edits, in the rows that {@link Editables} gives them, with the
 * decision's two sides marked against each limit.
 */
final class LimitsSheet {
  private static final List<Integer> WIDTHS = List.of(44, 22, 8, 13, 13, 22, 17, 22, 17);
  private static final int FIRST_FIGURE = Editables.STATED + 1;

  /** The column of the candidate's figures. */
  static final int CANDIDATE = FIRST_FIGURE + 2;

  private static final Entry NOTHING = Entry.text("", Look.WRAPPED);

  private final Wording wording;
  private final FreeSheet sheet;
  private final Referents referents;
  private final PassMarks marks;
  private final Optional<Sides> sides;

  LimitsSheet(Book book, XSSFSheet frame, Referents referents, Optional<Sides> sides) {
    this.wording = book.wording();
    this.sheet = new FreeSheet(book, frame, WIDTHS);
    this.referents = referents;
    this.marks = new PassMarks(referents.editables(), wording);
    this.sides = sides;
  }

  /** Writes the limits that these tables are marked against, and their scores' weights. */
  void write(List<Rows> tables) {
    Editables editables = referents.editables();
    Message title = Message.of("book.limits");
    sheet.across(Entry.text(wording.inline(words -> words.heading(title)), Look.TITLE));
    sheet.across(Entry.text(wording.lines(words -> words.text("book.limits.note")), Look.NOTE));
    if (!editables.targets().isEmpty()) {
      List<Message> judged = new ArrayList<>();
      sides.ifPresent(
          both -> Sides.BOTH.forEach(side -> judged.addAll(List.of(both.name(side), outcome()))));
      header("book.limits.figure", "book.limits.sign", "check.limit", judged);
      editables.targets().forEach(this::target);
    }
    if (!editables.written().isEmpty()) {
      header(
          "check.written.title",
          "book.limits.sign",
          "check.limit",
          List.of(Message.of("book.limits.nearest"), outcome()));
      editables.written().forEach(bound -> written(bound, tables));
    }
    if (!editables.weightings().isEmpty()) {
      header("book.limits.term", "", "book.limits.weight", List.of());
      editables.weightings().forEach(this::weights);
    }
    marks.colour(
        sheet.sheet(), new CellRangeAddress(0, sheet.next() - 1, FIRST_FIGURE, WIDTHS.size() - 1));
    sheet.print(Printing.Page.WIDE);
  }

  private static Message outcome() {
    return Message.of("check.outcome");
  }

  private void header(String what, String sign, String value, List<Message> more) {
    sheet.skip(1);
    Stream<Message> own =
        Stream.of(what, "book.limits.name", sign, value, "book.limits.stated")
            .map(key -> key.isEmpty() ? Message.verbatim("") : Message.of(key));
    List<Entry> entries = new ArrayList<>();
    for (Message label : Stream.concat(own, more.stream()).toList()) {
      Look look = entries.size() < Editables.SIGN ? Look.HEADER : Look.CENTRED_HEADER;
      entries.add(Entry.text(wording.lines(words -> words.heading(label)), look));
    }
    sheet.row(entries);
  }

  private void target(PassLine bound) {
    Function<Words, String> label =
        sides
            .flatMap(both -> both.label(bound.name()))
            .<Function<Words, String>>map(own -> words -> words.text(own))
            .orElse(words -> label(words, bound.name()));
    List<Entry> entries = limit(bound, label);
    sides.ifPresent(
        both -> Sides.BOTH.forEach(side -> judge(entries, bound, both.of(bound, side))));
    add(entries);
  }

  private void written(PassLine bound, List<Rows> tables) {
    List<Entry> entries = limit(bound, words -> words.heading(bound.label().orElseThrow()));
    judge(
        entries, bound, tables.stream().flatMap(rows -> reading(rows, bound).stream()).findFirst());
    add(entries);
  }

  private Optional<Entry> reading(Rows rows, PassLine bound) {
    Formulas formulas = new Formulas(rows, referents);
    return IntStream.range(0, formulas.hasMarks() ? rows.size() : 0)
        .filter(row -> formulas.bound(row).equals(Optional.of(bound)))
        .boxed()
        .findFirst()
        .flatMap(row -> formulas.shown(row, "value"));
  }

  private List<Entry> limit(PassLine bound, Function<Words, String> label) {
    if (bound.isOpen()) {
      restrict(
          Editables.SIGN, helper -> helper.createExplicitListConstraint(new String[] {"<=", ">="}));
    }
    return editable(
        label,
        bound.name(),
        Entry.text(bound.sign(), bound.isOpen() ? Look.EDITABLE : Look.CENTRED),
        bound.limit());
  }

  private void weights(Weighting score) {
    String name = score.score().replaceFirst("^score:", "");
    for (Column.Formula.Term term : score.terms()) {
      Function<Words, String> label =
          words ->
              words.text(
                  Message.of("book.limits.of_score")
                      .with("score", name)
                      .with("term", label(words, term.column())));
      add(editable(label, term.column(), Entry.text("×", Look.CENTRED), term.weight()));
    }
  }

  private List<Entry> editable(
      Function<Words, String> label, String name, Entry sign, double value) {
    restrict(
        Editables.VALUE,
        helper ->
            helper.createDecimalConstraint(
                DataValidationConstraint.OperatorType.BETWEEN, "-1E+300", "1E+300"));
    boolean isSet = !Double.isNaN(value);
    return new ArrayList<>(
        List.of(
            Entry.text(wording.lines(label), Look.WRAPPED),
            Entry.text(name, Look.WRAPPED),
            sign,
            isSet ? Entry.number(value, Look.EDITABLE) : Entry.text("", Look.EDITABLE),
            isSet ? Entry.number(value, Look.CENTRED) : NOTHING));
  }

  /** Adds a figure and its mark. */
  private void judge(List<Entry> entries, PassLine bound, Optional<Entry> reading) {
    String address = Calc.fixed(sheet.next(), entries.size());
    double value = reading.map(figure -> Formulas.number(figure.value())).orElse(Double.NaN);
    entries.add(reading.orElse(NOTHING));
    entries.add(
        marks.of(List.of(new PassMarks.Trial(bound, new Calc(address, value)))).orElse(NOTHING));
  }

  private void add(List<Entry> entries) {
    sheet.row(entries.stream().map(Entry::ruled).toList());
  }

  /** Has the spreadsheet refuse anything else in a cell of the next row. */
  private void restrict(int column, Function<DataValidationHelper, DataValidationConstraint> to) {
    DataValidationHelper helper = sheet.sheet().getDataValidationHelper();
    DataValidation validation =
        helper.createValidation(
            to.apply(helper), new CellRangeAddressList(sheet.next(), sheet.next(), column, column));
    validation.setShowErrorBox(true);
    sheet.sheet().addValidationData(validation);
  }

  private static String label(Words words, String name) {
    return Derived.parse(name, Wishes.NONE)
        .map(measure -> words.heading(Derived.label(measure), measure.metric().unit()))
        .orElse(name);
  }
}
