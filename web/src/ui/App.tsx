import { loading } from "../map/objects";
import { connected, notice, state } from "../state";
import { Clock } from "./Clock";
import { Details } from "./Details";
import { Help } from "./Help";
import { Legend } from "./Legend";
import { Credit, Labels, MapControls, ObjectCounts } from "./MapFurniture";
import { Search } from "./Search";
import { Sidebar } from "./Sidebar";
import { Tools } from "./Tools";

function Banner() {
  const fault = state.value?.clock.fault;
  const lost = state.value && !connected.value;
  const text = lost ? "Lost the server. Reconnecting…" : fault ? `Paused: ${fault}` : notice.value?.text;
  const shown = text ?? (loading.value ? "Loading the town…" : "");
  return (
    <output class={lost || fault || notice.value?.bad ? "banner bad" : "banner"} hidden={!shown}>
      {shown}
    </output>
  );
}

export function App() {
  return (
    <>
      <main class="stage">
        <canvas id="map" aria-label="Map of the town" />
        <Labels />
        <ObjectCounts />
        <div class="column">
          <Search />
          <Details />
          <Legend />
        </div>
        <Clock />
        <MapControls />
        <Tools />
        <Credit />
        <Banner />
      </main>
      <Sidebar />
      <Help />
    </>
  );
}
