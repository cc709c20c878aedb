package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.TableReader;
import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.read.worklog.Statement.Form;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Lexicon;
import dev.servelens.internal.read.worklog.grammar.Outline;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.TextBlock;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Walks a worklog's layout and gives each statement the settings in force there.
 *
 * <p>A heading's settings govern its section, and a lead-in's what is nested under it. A statement
 * of settings alone governs the rest of its section; in a set-up section, the sections after it
 * too. Settings that are planned, discussed or named in a failure govern nothing.
 */
final class Scopes {
  private static final int MOST_WORDS_OF_A_SETUP = 7;
  private static final int MOST_WORDS_OF_A_LEAD = 3;

  private static final Pattern CLIENT = Pattern.compile("bench|\\bperf\\b");

  private static final Pattern ACCURACY_TEST =
      Pattern.compile("(?:lm[-_]eval|run_eval|gsm8k\\S*+|mmlu/\\S*+) ++[-\\\\]");
  private static final Pattern SERVING_CLIENT = Pattern.compile("bench(?:mark)?[_ ]serv(?:e|ing)");

  private final WorklogText page;
  private final Grammar grammar;
  private final TableReader tables;
  private final Captions captions;
  private final List<Statement> statements = new ArrayList<>();
  private final BitSet clientLines = new BitSet();
  private WorklogSection section;
  private Frame caption = Frame.NONE;
  private int groups;

  /** Whether no result has been told yet, so that a server which is described is the one tested. */
  private boolean opening = true;

  /** Whether no table has stood since the last heading. */
  private boolean headed;

  /** The section's scope after its last result: what a failed start falls back to. */
  private Settings proven = Settings.EMPTY;

  private @Nullable Footnote footnote;

  private final Alternatives servers = new Alternatives();
  private final Alternatives clients = new Alternatives();

  /** The settings of the statement at an index, which may stand under a table. */
  private record Footnote(int index, Settings stated) {}

  /** What the lead-ins above a block say. */
  private record Lead(Frame frame, Theme theme, String name, Settings settings, int group) {
    Lead under(Settings caption) {
      return new Lead(frame, theme, name, caption.toBuilder().putAll(settings).build(), group);
    }

    Lead with(Settings nearer) {
      return new Lead(frame, theme, name, settings.toBuilder().putAll(nearer).build(), group);
    }

    Lead inGroup(int other) {
      return new Lead(frame, theme, name, settings, other);
    }
  }

  private Scopes(WorklogText page, Results out) {
    this.page = page;
    this.grammar = new Grammar(page, Lexicon.with(out.options().aliases()));
    this.tables = new TableReader(out, () -> grammar);
    this.captions = new Captions(grammar, page.plain(new Stretch(0, page.length())));
    this.section = new WorklogSection(null, 0, "", page.origin(0), Theme.NONE);
  }

  /** The tables say to {@code out} what is wrong with them. */
  static List<Statement> read(WorklogText page, Results out) {
    Scopes walk = new Scopes(page, out);
    walk.blocks(Outline.of(page), null, Form.SENTENCE);
    walk.endPassage();
    for (WorklogSection open = walk.section; open != null; open = open.parent) {
      open.lastLine = page.lines();
    }
    return Legends.apply(walk.statements);
  }

  private void blocks(List<TextBlock> chunks, @Nullable Lead outer, Form form) {
    Lead introduced = null;
    Settings captioned = Settings.EMPTY;

    // The text under a table discusses it, and the first of it may say how all was measured.
    Settings discussed = Settings.EMPTY;
    List<Statement> above = List.of();
    for (TextBlock chunk : chunks) {
      Lead around =
          outer != null
              ? outer
              : new Lead(Frame.NONE, section.governingTheme(), "", Settings.EMPTY, ++groups);
      boolean text = chunk instanceof TextBlock.Paragraph || chunk instanceof TextBlock.Bullets;
      discussed = text ? discussed : Settings.EMPTY;
      Lead lead = introduced != null ? introduced : around;
      if (chunk instanceof TextBlock.Heading heading) {
        open(heading);
      } else if (chunk instanceof TextBlock.Paragraph paragraph) {
        int first = statements.size();
        introduced =
            paragraph(
                paragraph, around.under(discussed), form, form == Form.ITEM && chunks.size() > 1);
        above = List.copyOf(statements.subList(first, statements.size()));
        captioned = Setups.ofCaption(above);
        continue;
      } else if (chunk instanceof TextBlock.Bullets bullets) {
        Lead shared =
            lead.frame() == Frame.NONE
                    && form != Form.ITEM
                    && lead.name().isEmpty()
                    && section.level > 1
                ? new Lead(caption, lead.theme(), "", lead.settings(), lead.group())
                : lead;
        Lead inner = shared.under(discussed);
        bullets.items().forEach(item -> blocks(item, inner, Form.ITEM));
      } else if (chunk instanceof TextBlock.Tabular tabular) {
        Lead told = lead.under(captioned);
        table(
            tabular.grid(),
            told.with(Setups.subjects(above, page, overlay(section.scope, told.settings()))));
        discussed = captioned;
      } else if (chunk instanceof TextBlock.Code code) {
        code(code, lead.inGroup(++groups));
      }
      introduced = form == Form.ITEM ? introduced : null;
      captioned = Settings.EMPTY;
      above = List.of();
    }
  }

  private void open(TextBlock.Heading heading) {
    endPassage();
    settleCommands();
    Origin origin = page.origin(heading.title().start());
    while (section.parent != null && section.level >= heading.level()) {
      section.lastLine = origin.line() - 1;
      WorklogSection closed = section;
      section = Objects.requireNonNull(closed.parent);
      if (closed.governingTheme() == Theme.SETUP) {
        section.scope = closed.scope;
      } else {
        section.takeCommandsOf(closed);
      }
    }
    Parsed parsed = grammar.sentence(heading.title(), Frame.NONE);
    section =
        new WorklogSection(
            section, heading.level(), page.quote(heading.title()), origin, parsed.theme());

    proven = section.scope;
    section.scope = with(Setups.under(section, section.scope), parsed);
    section.frame = parsed.frame();
    caption = parsed.frame();
    headed = true;
    captions.after(List.of(), section);
    statements.add(
        new Statement(
            parsed, Form.HEADING, section, section.governingTheme(), ++groups, "", section.scope));
  }

  /** Reads the sentences, and returns what the last of them says as a lead-in, if it is one. */
  private @Nullable Lead paragraph(
      TextBlock.Paragraph paragraph, Lead around, Form form, boolean nests) {
    Lead lead = form == Form.ITEM ? around : around.inGroup(++groups);
    Lead next = null;
    String name = lead.name();
    int first = statements.size();
    for (Stretch sentence : paragraph.sentences()) {
      Parsed parsed = grammar.sentence(sentence, framed(lead));
      boolean introduces =
          page.plain(sentence).replace("*", "").endsWith(":") || (nests && !parsed.hasResults());
      boolean announces =
          parsed.theme() != Theme.NONE && opensWithLabel(sentence, parsed, introduces);
      Theme theme = announces ? parsed.theme() : lead.theme();
      if (theme.isUnmeasured() != lead.theme().isUnmeasured()) {
        parsed =
            grammar.sentence(
                sentence, theme.isUnmeasured() ? lead.frame().unmeasured() : lead.frame());
      }
      // A line of nothing but figures goes on from the one above it.
      boolean bare =
          parsed.unknownWords() == 0
              && parsed.settings().isEmpty()
              && Character.isDigit(page.at(sentence.start()));
      if (!bare) {
        name = parsed.name().isEmpty() || announces ? lead.name() : parsed.name();
      }
      add(
          parsed,
          form,
          new Lead(lead.frame(), theme, name, lead.settings(), lead.group()),
          !introduces || name.isEmpty() || parsed.has(Sense.USING));
      Settings settings =
          theme.isUnmeasured() || parsed.has(Sense.SUPPOSED)
              ? lead.settings()
              : with(lead.settings(), parsed);
      next =
          introduces
              ? new Lead(
                  parsed.frame(),
                  theme,
                  name,
                  settings,
                  name.equals(lead.name()) && form == Form.ITEM ? lead.group() : ++groups)
              : null;
      caption = parsed.hasResults() ? Frame.NONE : parsed.frame();
      if (!introduces && (announces || !parsed.name().isEmpty()) && form == Form.ITEM) {
        lead = new Lead(lead.frame(), theme, name, lead.settings(), lead.group());
      }
    }
    captions.after(
        statements.subList(first, statements.size()).stream().map(Statement::parsed).toList(),
        section);
    if (next == null) {
      caption = paragraph.sentences().size() == 1 ? caption : Frame.NONE;
    }
    return next;
  }

  private boolean opensWithLabel(Stretch sentence, Parsed parsed, boolean introduces) {
    int colon = page.plain(sentence).indexOf(':');
    return introduces
        ? parsed.unknownWords() <= MOST_WORDS_OF_A_LEAD || parsed.theme() == Theme.RESULTS
        : colon > 0 && colon <= 28;
  }

  private static Frame framed(Lead lead) {
    return lead.theme().isUnmeasured() ? lead.frame().unmeasured() : lead.frame();
  }

  private void table(Grid written, Lead lead) {
    Frame frame = lead.frame() == Frame.NONE ? caption : lead.frame();
    Grid grid =
        captions.phased(written, headed && !frame.namesPhase() ? section.frame : frame, section);
    if (headed && CellHeading.of(frame).isEmpty() && CellHeading.of(section.frame).isPresent()) {
      frame = section.frame;
    }
    headed = false;
    frame = captions.of(grid, section, frame);
    footnote = null;
    Frame above = lead.theme().isUnmeasured() || Captions.grades(grid) ? frame.unmeasured() : frame;
    List<Parsed> rows = new ArrayList<>(tables.statements(page, grid, above));
    rows.addAll(Leftovers.of(grid, rows, grammar, above, page));
    int group = ++groups;
    for (Parsed row : rows) {
      add(
          row,
          Form.ROW,
          new Lead(frame, lead.theme(), row.name(), lead.settings(), group),
          rows.size() == 1
              || (row.name().isEmpty()
                  && grid.rows().get(0).cells().size() == 2
                  && !row.hasResults()));
    }
    if (rows.size() == 1 && !rows.get(0).settings().isEmpty() && lead.theme() == Theme.SETUP) {
      section.scope = with(section.scope, rows.get(0));
    }
    if (lead.theme() == Theme.SETUP && rows.stream().allMatch(Setups::measuresNothing)) {
      section.scope =
          section.scope.toBuilder()
              .putAll(Setups.ofTable(grid, grammar, section.origin.file()))
              .build();
    }
  }

  private void code(TextBlock.Code code, Lead lead) {
    Frame titled = Frame.NONE;
    int titleColumn = 0;
    boolean live =
        code.lines().stream()
            .anyMatch(line -> page.at(line.start()) != '#' && commandIn(line).isPresent());
    for (Stretch line : code.lines()) {
      if (live && page.at(line.start()) == '#' && commandIn(line).isPresent()) {
        continue;
      }
      // A script prints a metric's name, and its statistics indented below it.
      int column = page.origin(page.trim(line.start(), line.end()).start()).column();
      Frame frame = column > titleColumn ? titled : Frame.NONE;
      Optional<Settings> command = commandIn(line);
      Parsed parsed =
          command.isPresent()
              ? new Parsed(
                  line,
                  List.of(),
                  command.get(),
                  Set.of(),
                  Map.of(Sense.USING, ""),
                  List.of(),
                  "",
                  Theme.NONE,
                  Frame.NONE,
                  0,
                  null)
              : grammar.sentence(
                  new Stretch(line.start(), Math.min(line.end(), line.start() + 2000)),
                  lead.theme().isUnmeasured() ? frame.unmeasured() : frame);
      if (frame == Frame.NONE) {
        titled =
            page.plain(line).strip().endsWith(":") && parsed.frame().namesMetric()
                ? parsed.frame()
                : Frame.NONE;
        titleColumn = column;
      }
      if (command.isPresent() && !lead.theme().isUnmeasured()) {
        // A new command replaces the last one's flags; it does not add to them.
        section.scope = section.scope.only(name -> !name.startsWith(Setting.ARG));
      }
      boolean graded = command.isEmpty() && ACCURACY_TEST.matcher(page.plain(line)).find();
      boolean client = command.isEmpty() && !graded && CLIENT.matcher(page.plain(line)).find();
      if (!lead.theme().isUnmeasured() && (command.isPresent() || client)) {
        section.commands.add(parsed.settings());
      }
      if (client && !lead.theme().isUnmeasured() && !parsed.settings().isEmpty()) {
        replaceClient(line);
      }
      // The limits of an accuracy test are not those of the benchmarks after it.
      add(parsed, Form.CODE, parsed.hasResults() ? namedBy(line, lead) : lead, !graded);
      if ((command.isPresent() || client) && !lead.theme().isUnmeasured() && !parsed.hasResults()) {
        section.scope = (client ? clients : servers).narrow(section.scope, parsed.settings());
      }
    }
  }

  private Optional<Settings> commandIn(Stretch line) {
    return CommandLines.parse(page.plain(line), Basis.PROSE, page.origin(line.start()));
  }

  /** A client's command states all its requests, so what an earlier one asked for is over. */
  private void replaceClient(Stretch line) {
    Settings scope = section.scope;
    section.scope =
        scope.only(
            name ->
                Setting.isOfServer(name)
                    || !clientLines.get(scope.entry(name).orElseThrow().origin().line()));
    clientLines.set(page.origin(line.start()).line(), page.origin(line.end()).line() + 1);
  }

  /** A script that aligns its results prints what each is of in the first columns. */
  private Lead namedBy(Stretch line, Lead lead) {
    String text = page.plain(line).strip();
    int gap = text.lastIndexOf("  ", text.indexOf(": "));
    if (gap <= 0 || !Character.isLetter(text.charAt(0)) || Texture.isStamped(text)) {
      return lead;
    }
    int start = page.trim(line.start(), line.end()).start();
    Stretch columns = new Stretch(start, start + gap);
    Parsed said = grammar.sentence(columns, Frame.NONE);
    return said.hasResults() || said.frame().namesMetric() || said.unknownWords() == 0
        ? lead
        : new Lead(lead.frame(), lead.theme(), page.quote(columns), lead.settings(), lead.group());
  }

  private void settleCommands() {
    servers.settle();
    clients.settle();
  }

  private void add(Parsed parsed, Form form, Lead lead, boolean mayGovern) {
    Settings scope =
        lead.settings().isEmpty() ? section.scope : overlay(section.scope, lead.settings());
    Statement statement =
        new Statement(parsed, form, section, lead.theme(), lead.group(), lead.name(), scope);
    if (parsed.hasResults()) {
      footnote = null;
      settleCommands();
    } else if (form != Form.ROW && Setups.isFootnote(statement, page)) {
      apply(new Footnote(statements.size(), parsed.settings()));
    } else if (form != Form.ROW
        && footnote == null
        && lead.theme() == Theme.SETUP
        && !statement.isUnreal()) {
      footnote = new Footnote(statements.size(), parsed.settings());
    }
    statements.add(statement);
    if (statement.tellsOfFailure()) {
      section.commands.clear();
      settleCommands();
      section.scope = parsed.settings().isEmpty() ? proven : section.scope;
    } else if (parsed.has(Sense.CURRENT) && !statement.isUnreal() && !parsed.settings().isEmpty()) {
      backdate(parsed.settings().only(Setting.Part.SERVER).only(Setting::isCanonical));
    } else if (parsed.hasResults()
        && form != Form.ROW
        && lead.theme() == Theme.SETUP
        && Setups.measuresNothing(parsed)) {
      section.scope = section.scope.toBuilder().putAll(Setups.chosen(parsed)).build();
    } else if (parsed.hasResults()) {
      section.measured = true;
      opening = false;
      proven = section.scope;
    } else if (mayGovern && governs(statement, page.plain(parsed.span()))) {
      section.scope = with(section.scope, parsed).only(name -> !name.equals(Claim.CONTEXT));
      if (opening && form != Form.CODE && lead.theme() == Theme.NONE) {
        section.commands.add(
            parsed.settings().only(name -> Setting.isOfServer(name) && !Setting.isTextual(name)));
      }
    }
  }

  /** The rows of the table above a footnote take what they do not say themselves. */
  private void apply(Footnote note) {
    for (int i = note.index() - 1; i >= 0 && statements.get(i).form() == Form.ROW; i--) {
      Statement row = statements.get(i);
      statements.set(i, row.within(note.stated().toBuilder().putAll(row.scope()).build()));
    }
  }

  /** A set-up under a table, with no result after it in its section, was that table's. */
  private void endPassage() {
    if (footnote != null) {
      apply(footnote);
    }
    footnote = null;
  }

  /** The nearer statement wins, and a lead-in is nearer than all that stands above it. */
  private static Settings overlay(Settings scope, Settings lead) {
    Settings.Builder all = scope.toBuilder();
    lead.entries()
        .forEach(
            (name, entry) -> {
              if (scope
                  .entry(name)
                  .filter(old -> old.origin().line() > entry.origin().line())
                  .isEmpty()) {
                all.put(name, entry);
              }
            });
    return all.build();
  }

  private static boolean governs(Statement statement, String text) {
    Parsed parsed = statement.parsed();
    return !statement.isUnreal()
        && statement.theme() != Theme.FINDINGS
        && !parsed.has(Sense.FAILED)
        && (statement.form() == Form.CODE
            || statement.theme() == Theme.SETUP
            || parsed.has(Sense.USING)
            || SERVING_CLIENT.matcher(text).find()
            || parsed.unknownWords()
                <= (statement.form() == Form.SENTENCE
                    ? MOST_WORDS_OF_A_LEAD + 1
                    : MOST_WORDS_OF_A_SETUP));
  }

  /** "The current --max-num-seqs 1" also holds for the section's figures above it. */
  private void backdate(Settings current) {
    for (int i = statements.size() - 1; i >= 0 && statements.get(i).section() == section; i--) {
      Statement earlier = statements.get(i);
      if (earlier.scope().names().containsAll(current.names())) {
        break;
      }
      statements.set(i, earlier.within(current.toBuilder().putAll(earlier.scope()).build()));
    }
    section.scope = section.scope.toBuilder().putAll(current).build();
  }

  private static Settings with(Settings scope, Parsed parsed) {
    if (parsed.settings().isEmpty() && parsed.open().isEmpty()) {
      return scope;
    }
    return scope.only(name -> !parsed.open().contains(name)).toBuilder()
        .putAll(parsed.settings())
        .build();
  }
}
