package dev.breakwater.it.storms;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A panel of bars for each charted measure, in colours that show on white and on black. */
record Chart(Choice choice, Scores scores) {
  private static final String INK = "#747d88";
  private static final String ACCENT = "#2180e0";
  private static final int COLUMNS = 2;
  private static final int MARGIN = 12;
  private static final int PANEL_WIDTH = 430;
  private static final int LABEL_WIDTH = 135;
  private static final int BAR_WIDTH = 210;
  private static final int LINE = 21;

  String svg() {
    var panels = new ArrayList<String>();
    int panelHeight = (choice.contenders().size() + 2) * LINE;
    for (Storm storm : choice.storms()) {
      for (Measure measure : storm.measures.stream().filter(Measure::inChart).toList()) {
        int x = MARGIN + panels.size() % COLUMNS * PANEL_WIDTH;
        int y = LINE + panels.size() / COLUMNS * panelHeight;
        panels.add(panel(storm, measure, x, y));
      }
    }
    int footer = LINE + (panels.size() + COLUMNS - 1) / COLUMNS * panelHeight;
    String note = "Shorter is better. Worst of the seeds. Waits include calls that were lost.";
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        role="img" font-family="Helvetica, Arial, sans-serif" font-size="13">
        <title>Breakwater and its rivals in the common storms</title>
        %3$s%4$s</svg>
        """
        .formatted(
            COLUMNS * PANEL_WIDTH + MARGIN,
            footer + MARGIN,
            String.join("", panels),
            text(MARGIN, footer, INK, false, note));
  }

  private String panel(Storm storm, Measure measure, int x, int top) {
    List<Contender> contenders = choice.contenders();
    ToDoubleFunction<Contender> figure = contender -> scores.worst(storm, contender, measure);
    double longest = contenders.stream().mapToDouble(figure).max().orElseThrow();
    var panel = new StringBuilder(text(x, top, INK, true, storm.name + ": " + measure.label()));
    int y = top;
    for (Contender contender : contenders) {
      y += LINE;
      boolean agent = contender == Contender.AGENT;
      String colour = agent ? ACCENT : INK;
      double value = figure.applyAsDouble(contender);
      int width = Math.max(1, (int) Math.round(BAR_WIDTH * value / longest));
      int left = x + LABEL_WIDTH;
      panel
          .append(text(x, y, colour, agent, contender.title))
          .append("<rect x=\"%d\" y=\"%d\" width=\"%d\" ".formatted(left, y - 11, width))
          .append("height=\"13\" fill=\"%s\"/>\n".formatted(colour))
          .append(text(left + width + 6, y, colour, agent, measure.unit().format(value)));
    }
    return panel.toString();
  }

  private static String text(int x, int y, String colour, boolean bold, String words) {
    return "<text x=\"%d\" y=\"%d\" fill=\"%s\"%s>%s</text>\n"
        .formatted(x, y, colour, bold ? " font-weight=\"bold\"" : "", words);
  }
}
