// GPS tracks in the formats that are read. A track is a list of segments, each a list of [lon, lat].

export const gpx = (segments, more = "") => `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
${more}<trk><name>Été &amp; co</name>
${segments.map((points) => `<trkseg>\n${points.map(([lon, lat]) => `<trkpt lat="${lat}" lon="${lon}"><ele>9</ele></trkpt>`).join("\n")}\n</trkseg>`).join("\n")}
</trk>
</gpx>
`;

export const geoJson = (coordinates, type = "MultiLineString") =>
  JSON.stringify({ type: "Feature", properties: { name: "Été & co" }, geometry: { type, coordinates } }, null, 1);
