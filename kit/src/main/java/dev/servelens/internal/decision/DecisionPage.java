package dev.servelens.internal.decision;

import dev.servelens.internal.diagnose.ToldLosses;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Lanes;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.study.Baselines;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one page that a reviewer signs: the question, the recommendation, baseline against candidate,
 * the cost, the targets, the doubts and the next step.
 */
public final class DecisionPage {
  /** The key of a {@code finding} that is not about the runs in the page's table. */
  public static final String OF_OTHER_RUNS = "decision.risk.other_runs";

  private static final int MOST_DOUBTS = 3;
  private static final int MOST_LANES = 4;
  private static final int MOST_QUOTED = 3;
  private static final int MOST_STEPS = 2;

  /**
   * What the other analyses add.
   *
   * @param findings the sentences that bear the recommendation out
   * @param caution the gravest finding about the runs that it or the findings rest on, which stands
   *     right under it
   * @param doubts the other grave findings
   * @param next the run that the model advises
   */
  public record Support(
      List<Message> findings, Optional<Message> caution, List<Message> doubts, List<Message> next) {
    public Support(List<Message> findings, List<Message> doubts, List<Message> next) {
      this(findings, Optional.empty(), doubts, next);
    }
  }

  private final Dataset data;
  private final AuthorsPart author;
  private final ChoiceWords words;
  private final Choices picker;
  private final Unrivalled unrivalled;
  private final List<Choice> own;
  private final List<Choice> shown;

  /** For a study's own lanes. */
  public static DecisionPage of(Dataset data, Opening opening) {
    Choices picker = new Choices(data);
    return new DecisionPage(
        data,
        Lanes.of(data).all().stream()
            .flatMap(lane -> picker.of(lane, opening.contest()).stream())
            .toList());
  }

  /**
   * For choices that were made elsewhere; the first is the page's own, unless the author chose in
   * another.
   */
  public DecisionPage(Dataset data, List<Choice> choices) {
    this.data = data;
    this.author = new AuthorsPart(data);
    this.words = new ChoiceWords(data);
    this.picker = new Choices(data);
    String chosen = author.chosen().orElse("");
    // Figures that the author did not set side by side need not be of like runs.
    this.own =
        choices.stream()
            .filter(
                choice ->
                    choice.stance() != Choice.Stance.WRITTEN
                        || choice.onBaseline()
                        || !quotesResult())
            .sorted(Comparator.comparing(choice -> !choice.lane().configs().contains(chosen)))
            .toList();
    this.unrivalled = new Unrivalled(data, own);
    this.shown =
        own.stream()
            .map(
                choice ->
                    choice.lane().configs().contains(chosen)
                        ? picker.ofChosen(choice, chosen).orElse(choice)
                        : choice)
            .toList();
  }

  /** The choices whose figures it shows, its own first. */
  public List<Choice> choices() {
    return shown;
  }

  /** Every lane's figures. */
  public Rows table() {
    return DecisionTable.of(shown, Message.of("decision.title"));
  }

  /** The ids of the runs that its own choice rests on. */
  public Set<String> runs() {
    return shown.stream()
        .limit(1)
        .flatMap(choice -> choice.pair().sides())
        .flatMap(cell -> cell.ids().stream())
        .collect(Collectors.toSet());
  }

  /**
   * The study's answers. One that would repeat the recommendation's figures is cut to the rest, or
   * comes last.
   */
  public List<Message> beside(Opening opening) {
    List<Message> answers = new ArrayList<>(opening.answers());
    Opening.Contest contest = opening.contest().orElse(null);
    Choice told =
        own.stream().findFirst().filter(choice -> choice.equals(shown.get(0))).orElse(null);
    if (contest != null && told != null) {
      contest
          .rest()
          .filter(
              rest ->
                  rest.told().equals(told.pair())
                      && contest.gauge().measure().equals(told.balance().lead().measure()))
          .ifPresent(rest -> answers.set(answers.indexOf(contest.answer()), rest.text()));
      if (Set.copyOf(contest.cells()).equals(Set.copyOf(told.pair().sides().toList()))
          && answers.remove(contest.answer())) {
        answers.add(contest.answer());
      }
    }
    return answers;
  }

  /** Whether it opens with a result that the author wrote in a worklog. */
  public boolean quotesResult() {
    return !written(0).isEmpty();
  }

  /** Whether its answer is about the jobs that failed. */
  public boolean tellsFailures() {
    return ToldLosses.of(data).isPresent() || unrivalled.setbacks().isPresent();
  }

  private List<Message> written(int fromLine) {
    return Stream.concat(
            ToldLosses.of(data).map(ToldLosses::sentence).stream(),
            author.quotes(Quote.Kind.RESULT, MOST_QUOTED, fromLine).stream())
        .limit(MOST_QUOTED)
        .toList();
  }

  public List<Block> blocks(Support support) {
    Optional<Choice> main =
        shown.stream().findFirst().filter(any -> unrivalled.setbacks().isEmpty());
    Optional<Risks> risks = main.map(choice -> new Risks(choice, data, words));
    List<Block> blocks = new ArrayList<>();
    add(blocks, "question", List.of(question()));
    blocks.addAll(answer());
    support.caution.ifPresent(text -> add(blocks, "caution", List.of(text)));
    add(
        blocks,
        "other_lanes",
        shown.stream().skip(1).limit(MOST_LANES).map(this::sentence).toList());
    add(
        blocks,
        "findings",
        Stream.concat(
                ToldLosses.of(data).stream().flatMap(ToldLosses::asWritten),
                support.findings.stream())
            .toList());
    main.ifPresent(
        choice -> {
          blocks.add(new Block.Tabular(DecisionTable.of(List.of(choice), caption(choice))));
          add(blocks, "cost", Price.of(choice, data, words));
        });
    add(blocks, "targets", TargetWords.of(data, judgedCell()));
    List<Message> further = risks.map(Risks::further).orElseGet(this::hearsay);
    Predicate<Message> distant = doubt -> doubt.key().equals(OF_OTHER_RUNS);
    Stream<Message> doubts =
        Stream.of(
                author.quotes(Quote.Kind.CAVEAT, MOST_STEPS),
                risks.map(Risks::foremost).orElse(List.of()),
                support.doubts.stream().filter(distant.negate()).limit(MOST_STEPS).toList(),
                further.stream().limit(1).toList(),
                support.doubts.stream().filter(distant).limit(1).toList(),
                further.stream().skip(1).toList())
            .flatMap(List::stream);
    add(
        blocks,
        "doubts",
        Stream.concat(author.idlePins().stream(), doubts.limit(MOST_DOUBTS)).toList());
    add(
        blocks,
        "not_run",
        Stream.of(author.notRun())
            .filter(names -> !names.isEmpty())
            .map(names -> Message.of("decision.names").with("names", names))
            .toList());
    List<Message> steps = new ArrayList<>(author.quotes(Quote.Kind.NEXT, MOST_STEPS));
    risks.flatMap(Risks::remedy).ifPresent(steps::add);
    steps.addAll(support.next);
    if (steps.isEmpty()) {
      steps.add(lastStep(main));
    }
    add(blocks, "next", steps.stream().limit(MOST_STEPS).toList());
    add(blocks, "notes", author.texts(Pins.Kind.NOTES));
    return blocks;
  }

  /** Whether a block of the page holds the findings, of which only the first need stay on it. */
  public static boolean isFindings(Block block) {
    return block instanceof Block.Labelled entry
        && entry.label().key().equals("decision.label.findings");
  }

  private static void add(List<Block> blocks, String label, List<Message> items) {
    if (!items.isEmpty()) {
      blocks.add(new Block.Labelled(Message.of("decision.label." + label), items));
    }
  }

  private List<Message> hearsay() {
    boolean told =
        StudyDesign.of(data).points().stream()
            .anyMatch(cell -> cell.source() == BenchRun.Kind.PROSE);
    return told ? List.of(Message.of("decision.risk.written")) : List.of();
  }

  /** The author's words first, and ours beside them. */
  private List<Block> answer() {
    List<Block> blocks = new ArrayList<>();
    author
        .texts(Pins.Kind.HEADLINE)
        .forEach(text -> blocks.add(new Block.Banner(Tone.NEUTRAL, text)));
    Optional<Message> decided = author.decision();
    // Of several lanes' verdicts, that on the page's own candidate comes first.
    List<Message> quoted =
        written(own.size() > 1 ? own.get(0).pair().b().runs().get(0).origin().line() : 0);
    decided.ifPresent(text -> blocks.add(new Block.Banner(Tone.NEUTRAL, text)));
    if (decided.isEmpty() && !quoted.isEmpty()) {
      blocks.add(
          new Block.Banner(
              Tone.NEUTRAL,
              Message.of(
                      author.announcesVerdict()
                          ? "decision.authors.verdict"
                          : "decision.authors.result")
                  .with("text", quoted.get(0))));
      quoted = quoted.subList(1, quoted.size());
    }
    add(blocks, "written", quoted);
    Optional<Choice> first =
        own.stream().findFirst().filter(any -> unrivalled.setbacks().isEmpty());
    if (decided.isEmpty() && !quotesResult()) {
      Message said = first.map(this::sentence).orElseGet(unrivalled::answer);
      Tone tone =
          first
              .map(
                  choice ->
                      choice.stance().tone() == Tone.GOOD && !choice.unevaluated().isEmpty()
                          ? Tone.WARN
                          : choice.stance().tone())
              .orElse(Tone.NEUTRAL);
      blocks.add(new Block.Banner(tone, said));
    } else {
      Optional<Message> opinion =
          first.map(
              choice ->
                  author
                      .chosen()
                      .filter(choice.lane().configs()::contains)
                      .map(
                          config ->
                              ChoiceWords.inLane(
                                  choice.lane(), author.opinion(config, choice, picker, words)))
                      .orElseGet(() -> sentence(choice)));
      add(
          blocks,
          "opinion",
          opinion.or(unrivalled::advice).map(author::besideUnserved).stream().toList());
    }
    return blocks;
  }

  private Message sentence(Choice choice) {
    return ChoiceWords.inLane(choice.lane(), words.recommendation(choice));
  }

  private Message question() {
    return author.texts(Pins.Kind.QUESTION).stream()
        .findFirst()
        .or(() -> unrivalled.setbacks().map(any -> Message.of("decision.ask.tried")))
        .orElseGet(() -> Questions.of(data, own));
  }

  private Message caption(Choice choice) {
    Pair pair = choice.pair();
    boolean serves =
        data.wishes()
            .pins()
            .value(Pins.Kind.PRODUCTION)
            .flatMap(wish -> Baselines.stated(data, wish.text(), data.configurations()))
            .filter(config -> config.name().equals(pair.a().config()))
            .isPresent();
    String role =
        ChoiceWords.isOneConfig(pair)
            ? "load"
            : serves ? "production" : choice.onBaseline() ? "baseline" : "rival";
    return Message.of("decision.caption." + role)
        .with("a", ChoiceWords.name(pair, pair.a()))
        .with("b", ChoiceWords.name(pair, pair.b()))
        .with("where", words.where(pair));
  }

  /**
   * The cell whose marks are told: the author's choice, ours, or else the nearest or the only one.
   */
  private Optional<Cell> judgedCell() {
    List<Cell> cells = Evidence.of(data).cells();
    return shown.stream()
        .findFirst()
        .map(
            choice ->
                choice
                    .pair()
                    .sides()
                    .filter(
                        side ->
                            !ChoiceWords.isOneConfig(choice.pair())
                                && author.chosen().equals(Optional.of(side.config())))
                    .findFirst()
                    .or(choice::favoured)
                    .orElse(choice.pair().b()))
        .or(() -> cells.stream().findFirst().filter(any -> cells.size() == 1));
  }

  private Message lastStep(Optional<Choice> main) {
    if (main.isEmpty()) {
      return unrivalled.step();
    }
    return Message.of(
        main.get().stance() == Choice.Stance.NO_GO
            ? "decision.next.relax"
            : main.get().keeps() ? "decision.next.other" : "decision.next.trial");
  }
}
