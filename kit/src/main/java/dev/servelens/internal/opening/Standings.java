package dev.servelens.internal.opening;

import java.util.stream.Stream;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Lineup;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Rivalry;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Chooses the duels to tell: the weightiest first, and then those that add something to it. */
final class Standings {
  private static final int MOST = 5;
  private static final int MOST_REVERSALS = 2;

  /** Each further sentence on the same configurations is worth this share of the last. */
  private static final double FAMILIAR = 0.65;

  private final Dataset data;
  private final Duels duels;
  private final DuelWords words;
  private final IdentityHashMap<Duel, Double> weights;
  private final List<Duel> told = new ArrayList<>();

  Standings(Dataset data, StudyDesign design, List<Lineup> lineups, Phrases phrases) {
    this.data = data;
    this.duels = new Duels(data, lineups);
    this.words = new DuelWords(data, duels, phrases);
    this.weights = DuelWeights.of(design, lineups, duels.all());
  }

  List<Duel> duels() {
    return duels.all();
  }

  List<Answer> answers() {
    List<Answer> answers = new ArrayList<>();
    while (answers.size() < MOST) {
      Duel duel = duels.all().stream().max(Comparator.comparingDouble(this::worth)).orElse(null);
      if (duel == null || worth(duel) == 0) {
        break;
      }
      // What an author compared comes before how the load was stepped.
      double worth = answers.isEmpty() ? Math.sqrt(worth(duel)) : worth(duel);
      told.add(duel);
      List<Message> sentences = new ArrayList<>(List.of(words.standing(duel, answers.isEmpty())));

      List<Duel> reversals = reversals(duel);
      (reversals.isEmpty() && answers.isEmpty() ? widestLoss(duel).stream() : reversals.stream())
          .map(words::reversal)
          .forEach(sentences::add);

      Optional<Opening.Rest> rest =
          words.rest(duel).map(first -> new Opening.Rest(duel.contrast().pair(),
              Best.aside(data, Message.sentences(Stream.concat(Stream.of(first), sentences.stream().skip(1)).toList()))));
      answers.add(new Answer(Best.aside(data, Message.sentences(sentences)), worth, duel.gauge(), duel.order(), rest));
    }
    return answers;
  }

  /** Where another of the same rivals beats the leader: the widest such gap of each. */
  private List<Duel> reversals(Duel duel) {
    List<Duel> beaten = new ArrayList<>();
    for (Duel other : duels.all()) {
      if (other.gauge().equals(duel.gauge())
          && duel.labels().contains(other.winner())
          && !told.contains(other)) {

        other
            .lineup()
            .labelled(duel.winner())
            .filter(
                cell ->
                    Gauges.has(cell, duel.gauge())
                        && (other.order().size() <= 4
                            || isOneAtATime(cell)
                            || other.lineup().areNeighbours(cell, other.leader())))
            .flatMap(cell -> duels.news(other.lineup(), cell, other.leader(), duel.gauge()))
            .filter(contrast -> contrast.verdict().isDifferent() || !contrast.pair().isRepeated())
            .ifPresent(
                contrast ->
                    beaten.add(
                        new Duel(
                            other.lineup(),
                            other.gauge(),
                            other.order(),
                            contrast,
                            other.rivalry())));
      }
    }
    Comparator<Duel> widest = Comparator.comparingDouble(each -> -each.contrast().size());
    List<Duel> chosen =
        Performance.grouped(beaten.stream().sorted(widest).toList(), Duel::winner).stream()
            .map(own -> own.get(0))
            .limit(MOST_REVERSALS)
            .toList();
    told.addAll(chosen);
    return chosen;
  }

  /** A lead that changes sides may be scatter, but must not pass for one that holds everywhere. */
  private Optional<Duel> widestLoss(Duel duel) {
    return duel.rivalry().meetings().stream()
        .filter(each -> each.lead() < -2 * Duels.NEWS && !each.pair().isRepeated())
        .min(Comparator.comparingDouble(Rivalry.Meeting::lead))
        .flatMap(
            lost ->
                duels
                    .contrast(lost.pair().b(), lost.pair().a(), duel.gauge())
                    .map(
                        contrast ->
                            new Duel(
                                lost.lineup(),
                                duel.gauge(),
                                List.of(lost.pair().a(), lost.pair().b()),
                                contrast,
                                duel.rivalry())));
  }

  /** Who is fastest for one user is a question of its own. */
  private static boolean isOneAtATime(Cell cell) {
    return cell.settings().number(Setting.CONCURRENCY).orElse(0) == 1;
  }

  /** The weight, less for what the reader has been told. */
  private double worth(Duel duel) {
    double worth = weights.getOrDefault(duel, 0.0);
    for (Duel earlier : told) {
      boolean sameRivals =
          earlier.labels().containsAll(List.of(duel.winner(), duel.loser()))
              || earlier
                  .configs()
                  .containsAll(List.of(duel.leader().config(), duel.reference().config()));
      boolean sameWinner =
          earlier.winner().equals(duel.winner())
              || earlier.leader().config().equals(duel.leader().config());
      boolean sameKind = Gauges.tellAlike(earlier.gauge(), duel.gauge());
      // The clause beside the earlier figure has told this one.
      boolean beside =
          earlier.lineup().equals(duel.lineup())
              || (sameRivals
                  && !Gauges.isLatency(duel.gauge())
                  && !Gauges.isLatency(earlier.gauge())
                  && !sameKind
                  && Gauges.has(earlier.leader(), duel.gauge()));
      // After a latency, the clause beside it has given the speed, whoever leads in that.
      boolean given =
          sameWinner
              || (earlier.lineup().equals(duel.lineup())
                  && Gauges.isLatency(earlier.gauge())
                  && !Gauges.isLatency(duel.gauge())
                  && earlier.order().size() == 2);
      if (beside
          && given
          && !duel.gauge().equals(Gauges.SCORE)
          && !earlier.gauge().equals(Gauges.SCORE)) {
        return 0;
      }
      boolean sameRequests =
          earlier.leader().workload().values().equals(duel.leader().workload().values());
      if (sameRivals
          && (sameKind
              ? sameWinner || sameRequests
              : Gauges.isLatency(duel.gauge())
                  && (earlier.contrast().size() > DuelWeights.SPEED_DECIDES
                      || earlier.lineup().equals(duel.lineup())))) {
        return 0;
      }
      if (sameRivals && sameKind) {
        // The others have been told of, so only the new leader's own margin is news.
        worth *= Answer.weightOf(duel.contrast().size());
      }
      worth *=
          sameRivals || sameWinner
              ? (Gauges.isLatency(duel.gauge()) || sameKind ? FAMILIAR : 0.9)
              : 0.95;
    }
    return worth;
  }
}
