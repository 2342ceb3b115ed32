//! SVG charts of how learning goes.

use anyhow::Result;
use plotters::prelude::*;

use super::train::checkpoint::Losses;

type Curve = (&'static str, Vec<(f64, f64)>);

/// The training and validation loss by epoch.
pub fn loss_chart(losses: &[Losses]) -> Result<String> {
    let curve = |loss: fn(&Losses) -> f64| (1..).map(f64::from).zip(losses.iter().map(loss)).collect();
    let curves = vec![
        ("training", curve(|losses| losses.training)),
        ("validation", curve(|losses| losses.validation)),
    ];
    chart(["epoch", "loss"], curves, SeriesLabelPosition::UpperRight)
}

/// Elo by positions.
pub fn elo_chart(history: &[(f64, f64)]) -> Result<String> {
    let points = history.iter().map(|&(positions, elo)| (positions / 1e6, elo)).collect();
    chart(
        ["million positions", "Elo gained"],
        vec![("the best network", points)],
        SeriesLabelPosition::UpperLeft,
    )
}

fn chart([x_name, y_name]: [&str; 2], mut curves: Vec<Curve>, legend: SeriesLabelPosition) -> Result<String> {
    const LARGEST: f64 = 1e15;
    curves.iter_mut().for_each(|(_, points)| points.retain(|(x, y)| x.abs() < LARGEST && y.abs() < LARGEST));
    let range = |coordinate: fn(&(f64, f64)) -> f64| {
        let all = || curves.iter().flat_map(|(_, points)| points).map(coordinate);
        let [least, most] = [all().reduce(f64::min), all().reduce(f64::max)].map(Option::unwrap_or_default);
        let margin = if most - least > 1e-9 * most.abs().max(1.0) {
            (most - least) / 25.0
        } else {
            most.abs().max(1.0)
        };
        least - margin..most + margin
    };
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .x_label_area_size(40)
            .y_label_area_size(70)
            .build_cartesian_2d(range(|point| point.0), range(|point| point.1))?;
        chart.configure_mesh().light_line_style(TRANSPARENT).x_desc(x_name).y_desc(y_name).draw()?;
        for ((name, points), colour) in curves.into_iter().zip([BLUE, RED]) {
            chart
                .draw_series(LineSeries::new(points, colour.stroke_width(2)).point_size(2))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour));
        }
        chart.configure_series_labels().position(legend).border_style(BLACK).draw()?;
        area.present()?;
    }
    Ok(svg)
}
