package dev.servelens.internal.read.worklog.grammar;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Block;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Lays a page out in blocks. CommonMark finds the headings, lists and fences. Tables are found
 * here, since people also draw them with tabs, blanks and box characters, inside fences and out.
 */
public final class Outline {
  private static final int DEEPEST = 20;
  private static final int LONGEST_HEADING = 300;
  private static final int LONGEST_COMMAND = 20_000;
  private static final int IMPLIED_LEVEL = 7;
  private static final Set<String> PROGRAMS =
      Set.of(
          "python",
          "py",
          "java",
          "js",
          "javascript",
          "ts",
          "typescript",
          "c",
          "cpp",
          "c++",
          "cuda",
          "go",
          "rust",
          "sql",
          "diff",
          "mermaid",
          "html",
          "promql");
  private static final Pattern BOLD_LINE = Pattern.compile("\\*\\*[^*]{2,100}+\\*\\*:?");
  private static final Pattern TITLE_LINE =
      Pattern.compile("[\\p{Lu}\\p{IsHan}\\[][^,;=。|]{1,79}+(?<![.:!?])");
  private static final Pattern DATED_LINE =
      Pattern.compile("[=\\[ ]{0,6}+20\\d\\d[-/.年]\\d\\d?[-/.月]\\d\\d?.{0,80}+(?<![.。])");
  private static final Pattern AMOUNT = Pattern.compile("(?<![#\\w-])\\d");
  private static final Pattern COLUMNS = Pattern.compile("\\||\\S {3,}+\\S");

  /** In the order in which they are tried: dashes under a line make a heading before a rule. */
  private static final List<Class<? extends Block>> BLOCKS =
      List.of(
          BlockQuote.class,
          Heading.class,
          FencedCodeBlock.class,
          ThematicBreak.class,
          ListBlock.class);

  private static final Pattern SERVER_COMMAND =
      Pattern.compile("(?:\\$ )?(?:[A-Z][A-Z\\d_]++=\\S++ ++)*+(?:python[\\d.]*+ -m (?:sglang\\.launch_server|vllm\\.entrypoints)|(?:vllm|sglang) serve \\S|[\\w./]*llama-server -)");
  private static final Pattern FLAG = Pattern.compile("--?[a-z]");

  private final WorklogText page;
  private boolean marked;
  private boolean titled;

  private Outline(WorklogText page) {
    this.page = page;
  }

  public static List<TextBlock> of(WorklogText page) {
    Node document =
        Parser.builder()
            .enabledBlockTypes(new LinkedHashSet<>(BLOCKS))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .inlineParserFactory(context -> (lines, node) -> {})
            .build()
            .parse(page.plain(new Stretch(0, page.length())));
    Outline outline = new Outline(page);
    for (Node node = document.getFirstChild(); node != null; node = node.getNext()) {
      outline.marked |= node instanceof Heading;
    }
    return outline.children(document, 0);
  }

  private List<TextBlock> children(Node parent, int depth) {
    List<TextBlock> chunks = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Heading
          && node.getNext() instanceof Paragraph body
          && headsTable(node, body)) {
        paragraph(
            Stream.concat(lines(node).stream(), lines(body).stream()).toList(), false, chunks);
        node = body;
      } else if (node instanceof Heading heading) {
        heading(heading, chunks);
      } else if (node instanceof FencedCodeBlock code) {
        code(code, chunks);
      } else if (node instanceof Paragraph || depth >= DEEPEST) {
        paragraph(lines(node), depth == 0, chunks);
      } else if (node instanceof ListBlock) {
        List<List<TextBlock>> items = new ArrayList<>();
        for (Node item = node.getFirstChild(); item != null; item = item.getNext()) {
          items.add(children(item, depth + 1));
        }
        chunks.add(new TextBlock.Bullets(items));
      } else {
        chunks.addAll(children(node, depth + 1));
      }
    }
    return chunks;
  }

  /** The node's lines; what stands between them, such as a quotation's marks, is blanked. */
  private List<Stretch> lines(Node node) {
    List<Stretch> lines = new ArrayList<>();
    for (SourceSpan source : node.getSourceSpans()) {
      Stretch line = page.trim(source.getInputIndex(), source.getInputIndex() + source.getLength());
      if (line.length() > 0) {
        if (!lines.isEmpty()) {
          int gapStart = lines.get(lines.size() - 1).end();
          int gapEnd = line.start();
          page.blank(new Stretch(gapStart, gapEnd));
        }
        lines.add(line);
      }
    }
    return lines;
  }

  /** A header of lined-up columns over a rule is, to Markdown, a heading. */
  private boolean headsTable(Node heading, Paragraph body) {
    List<Stretch> head = lines(heading);
    return head.size() == 2
        && COLUMNS.matcher(page.plain(head.get(0))).find()
        && Grids.at(page, Stream.concat(head.stream(), lines(body).stream()).toList(), 0)
            .isPresent();
  }

  private void heading(Heading heading, List<TextBlock> into) {
    List<Stretch> lines = lines(heading);
    Stretch first = lines.get(0);
    boolean table = lines.size() > 1 && COLUMNS.matcher(page.plain(first)).find();
    if (lines.size() > 2 || table || first.length() > LONGEST_HEADING) {
      paragraph(lines, false, into);
      return;
    }
    int start = first.start();
    while (page.at(start) == '#') {
      start++;
    }
    into.add(new TextBlock.Heading(heading.getLevel(), page.trim(start, first.end())));
  }

  private void paragraph(List<Stretch> lines, boolean outermost, List<TextBlock> into) {
    int first = 0;
    if (outermost && !lines.isEmpty() && isTitle(page.plain(lines.get(0)), lines.size() == 1)) {
      boolean dated = DATED_LINE.matcher(page.plain(lines.get(0))).matches();
      boolean title = !marked && !dated && !titled;
      titled = true;
      into.add(
          new TextBlock.Heading(
              title ? 1 : dated ? IMPLIED_LEVEL : IMPLIED_LEVEL + 1, lines.get(0)));
      first = 1;
    }
    // A server's command needs no fence to be one.
    for (int at = first; at < lines.size(); at++) {
      if (SERVER_COMMAND.matcher(page.plain(lines.get(at))).lookingAt()) {
        sentences(lines.subList(first, at), into);
        Stretch command = commands(lines.subList(at, lines.size())).get(0);
        into.add(new TextBlock.Code(List.of(command)));
        while (at + 1 < lines.size() && lines.get(at).end() < command.end()) {
          at++;
        }
        first = at + 1;
      }
    }
    sentences(lines.subList(first, lines.size()), into);
  }

  private void sentences(List<Stretch> lines, List<TextBlock> into) {
    withTables(lines, text -> new TextBlock.Paragraph(Sentences.of(page, text)), into);
  }

  private boolean isTitle(String line, boolean alone) {
    if (BOLD_LINE.matcher(line).matches()) {
      return alone;
    }
    return !marked
        && (DATED_LINE.matcher(line).matches()
            || (alone && TITLE_LINE.matcher(line).matches() && !AMOUNT.matcher(line).find()));
  }

  private void code(FencedCodeBlock code, List<TextBlock> into) {
    List<Stretch> lines = new ArrayList<>(lines(code));
    lines.removeIf(
        line -> page.plain(line).startsWith("```") || page.plain(line).startsWith("~~~"));
    if (PROGRAMS.contains(Objects.toString(code.getInfo(), "").toLowerCase(Locale.ROOT))) {
      lines.removeIf(line -> page.at(line.start()) != '#' && page.at(line.start()) != '/');
    }
    withTables(lines, text -> new TextBlock.Code(commands(text)), into);
  }

  private void withTables(
      List<Stretch> lines, Function<List<Stretch>, TextBlock> other, List<TextBlock> into) {
    List<Stretch> text = new ArrayList<>();
    for (int i = 0; i < lines.size(); ) {
      Optional<Grids.Found> table = Grids.at(page, lines, i);
      if (table.isEmpty() && !Grids.isRule(page, lines.get(i))) {
        text.add(lines.get(i));
      }
      i = table.isPresent() ? table.get().next() : i + 1;
      if (!text.isEmpty() && (table.isPresent() || i == lines.size())) {
        into.add(other.apply(text));
        text = new ArrayList<>();
      }
      table.ifPresent(found -> into.add(new TextBlock.Tabular(found.grid())));
    }
  }

  private List<Stretch> commands(List<Stretch> lines) {
    List<Stretch> commands = new ArrayList<>();
    for (Stretch line : lines) {
      Stretch last = commands.isEmpty() ? null : commands.get(commands.size() - 1);
      if (last != null
          && line.end() - last.start() < LONGEST_COMMAND
          && (page.at(last.end() - 1) == '\\' || FLAG.matcher(page.plain(line)).lookingAt())) {
        commands.set(commands.size() - 1, new Stretch(last.start(), line.end()));
      } else if (line.length() > Sentences.LONGEST) {
        commands.addAll(Sentences.of(page, List.of(line)));
      } else {
        commands.add(line);
      }
    }
    return commands;
  }
}
