package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.worklog.grammar.WorklogTables.Lane;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one table: first the cells that describe the run, then its figures. */
final class RowReader {
  private static final Pattern REPEAT =
      Pattern.compile("(?i)(?:(?:run|rep|trial|round|pass|#|第)[ #]*+)?\\d{1,2}[次轮]?|#|");

  private final WorklogText page;
  private final Grammar grammar;
  private final List<Lane> lanes;
  private final Frame caption;
  private final int firstFigure;
  private final boolean variantColumns;

  /** What is gathered of one row. */
  private static final class Row {
    final Settings.Builder settings = Settings.builder();
    final Set<String> open = new HashSet<>();
    final List<String> names = new ArrayList<>();
    final List<Claim> claims = new ArrayList<>();
    final Map<Sense, String> cues = new EnumMap<>(Sense.class);
    final List<String> files = new ArrayList<>();
    Label label = Label.NONE;
    Role role = Role.RESULT;
  }

  RowReader(WorklogText page, Grammar grammar, List<Lane> lanes, Frame caption) {
    this.page = page;
    this.grammar = grammar;
    this.lanes = lanes;
    this.caption = caption;
    this.firstFigure =
        IntStream.range(1, lanes.size())
            .filter(i -> lanes.get(i).isNumeric() && lanes.get(i).header().namesMetric())
            .findFirst()
            .orElse(1);
    List<List<Object>> kinds =
        lanes.stream()
            .skip(1)
            .filter(
                lane ->
                    lane.isNumeric()
                        && !lane.header().isSetting()
                        && lane.header().role() == Role.RESULT
                        && (lane.header().namesMetric() || firstFigure == 1))
            .map(lane -> List.<Object>of(lane.header().labels(), lane.header().stated().values()))
            .toList();
    this.variantColumns = new HashSet<>(kinds).size() < kinds.size();
  }

  Parsed read(List<Stretch> cells) {
    Row row = new Row();
    for (int i = 0; i < cells.size(); i++) {
      Lane lane = lanes.get(i);
      if (lane.header().isSetting()) {
        setting(row, lane, cells.get(i));
      } else if (i < firstFigure && !(lane.isNumeric() && lane.header().namesMetric())) {
        describe(row, lane, cells.get(i));
      }
    }
    for (int i = 0; i < cells.size(); i++) {
      figures(row, i, cells.get(i));
    }
    Stretch first = cells.get(0);
    return new Parsed(
        new Stretch(
            first.start(),
            Math.min(
                cells.get(cells.size() - 1).end(),
                page.line(page.origin(first.start()).line()).end())),
        row.claims,
        row.settings.build(),
        row.open,
        row.cues,
        row.files,
        String.join(" ", row.names),
        Theme.NONE,
        Frame.NONE,
        0);
  }

  private void setting(Row row, Lane lane, Stretch cell) {
    Origin origin = page.origin(cell.start());
    String name = lane.header().setting();
    if (Setting.isTextual(name)) {
      SettingValues.named(name, page.quote(cell))
          .or(() -> Optional.of(page.quote(cell)).filter(text -> !name.equals(Setting.ENGINE)))
          .ifPresent(text -> row.settings.put(name, text, Basis.PROSE, origin));
      if (name.equals(Setting.ENGINE)) {
        row.names.add(page.quote(cell));
      }
      return;
    }
    Pieces in = new Pieces(grammar.tokens(cell));
    int at = 0;
    for (String part : name.split("/", -1)) {
      while (at < in.size()
          && !in.is(at, Token.Type.NUMBER)
          && !in.is(at, Sense.STATE)
          && !in.is(at, Sense.NEGATION)) {
        at++;
      }
      Object value = value(in, at++, part, name.contains("/"));
      row.settings.put(part, value, Basis.PROSE, origin);
      if (value == null && cell.length() > 0) {
        row.open.add(part);
      }
    }
  }

  private static @Nullable Object value(Pieces in, int at, String name, boolean packed) {
    if (!in.is(at, Token.Type.NUMBER)) {
      boolean counted = Setting.isCanonical(name) && !SettingValues.isSwitch(name);
      return (counted || in.get(at) == null) ? null : in.value(at, Sense.STATE).equals("true");
    }
    double number = Double.parseDouble(in.token(at).text());
    int next = in.is(at + 1, Sense.SCALE) ? at + 2 : at + 1;
    number =
        next > at + 1
            ? SettingValues.scaled(number, Double.parseDouble(in.value(at + 1, Sense.SCALE)))
            : number;
    number = in.isUnit(next, Dimension.PERCENT) ? number / 100 : number;
    if (SettingValues.isSwitch(name)) {
      return number != 0;
    }
    boolean several = !packed && in.is(next + 1, Token.Type.NUMBER) && !in.is(next, Sense.OPEN);
    return several || in.is(at - 1, Sense.BOUND) || !SettingValues.isPlausible(name, number)
        ? null
        : number;
  }

  /** A cell before the figures: settings, a name, or the metric or stat of the whole row. */
  private void describe(Row row, Lane lane, Stretch cell) {
    CellHeading head = CellHeading.of(grammar, cell);
    String text = page.quote(cell);
    row.settings.putAll(head.stated());
    if (lane.header().cells() != CellHeading.Cells.REMARKS) {
      row.role =
          head.role() != Role.RESULT
                  && (head.role() == Role.TARGET || !head.named() || text.length() < 12)
              ? head.role()
              : row.role;
      if (head.labels().size() == 1
          && (!head.named() || head.labels().get(0).firm())
          && !head.labels().get(0).foreign()) {
        row.label = row.label.and(head.labels().get(0));
      }
    }
    boolean counter =
        REPEAT.matcher(text).matches()
            && (!lane.isNumeric() || REPEAT.matcher(lane.title() + " 1").matches());
    boolean wordy =
        head.named()
            || (head.stated().isEmpty()
                && head.labels().isEmpty()
                && grammar.tokens(cell).stream()
                    .anyMatch(token -> token.type() == Token.Type.WORD && !token.is(Sense.NOISE)));
    if (!counter
        && (wordy
            || (head.stated().isEmpty()
                && !head.labels().isEmpty()
                && !head.labels().get(0).firm()
                && head.labels().get(0).names()))) {
      row.names.add(
          lane.isNumeric() && text.chars().noneMatch(Character::isLetter)
              ? lane.title() + " " + text
              : text);
    }
  }

  private void figures(Row row, int index, Stretch cell) {
    Lane lane = lanes.get(index);
    CellHeading header = lane.header();
    boolean valued = header.isSetting() && !Setting.isTextual(header.setting());
    if (cell.length() == 0
        || (valued && lane.isNumeric() && !header.labels().stream().anyMatch(Label::names))) {
      return;
    }
    List<Label> labels =
        valued ? header.labels().stream().filter(label -> !label.firm()).toList() : header.labels();
    if (index >= firstFigure && !header.isSetting() && lane.isNumeric()) {
      labels = framed(labels, row, index);
    }
    Role role =
        header.role() != Role.RESULT
            ? header.role()
            : row.role != Role.RESULT ? row.role : caption.role;
    Parsed parsed =
        grammar.sentence(
            cell, new Frame(labels, role, true, row.label.names() ? Double.NaN : lane.least()));
    Settings around = row.settings.build().toBuilder().putAll(header.stated()).build();

    String variant = variantColumns && header.named() ? lane.title() : "";
    for (Claim claim : parsed.claims()) {
      row.claims.add(
          claim.isMeasured()
              ? claim.placed(around, row.open, variant, header.cells() == CellHeading.Cells.HEARSAY)
              : claim);
    }
    parsed.cues().forEach(row.cues::putIfAbsent);
    row.files.addAll(parsed.files());
  }

  /** The header's labels, narrowed by the row's. A difference is of the figure to its left. */
  private List<Label> framed(List<Label> labels, Row row, int index) {
    if (labels.stream().noneMatch(Label::names)
        && lanes.get(index).header().role() != Role.RESULT
        && !row.claims.isEmpty()) {
      List<Metric> left =
          row.claims.stream().map(claim -> claim.figure().metric()).distinct().toList();
      if (left.size() == 1 && !row.label.names()) {
        return List.of(Label.of(left.get(0), null));
      }
    }
    if (labels.isEmpty()) {
      return row.label.equals(Label.NONE) ? labels : List.of(row.label);
    }
    return labels.stream()
        .map(label -> label.excludes(row.label) ? label : inCaption(label.and(row.label)))
        .toList();
  }

  /** "Prefill" heads a speed when the caption gives tok/s. */
  private Label inCaption(Label label) {
    WrittenUnit unit = caption.labels.size() == 1 ? caption.labels.get(0).unit() : null;
    boolean takes = label.unit() == null && unit != null && label.metricIn(unit).isPresent();
    return takes ? label.inUnit(unit) : label;
  }
}
