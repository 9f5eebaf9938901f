import { useEditor } from '../editor.ts';
import { nameOf } from '../rooms/room-dialogs.tsx';
import { useLoaded } from '../ui/use-loaded.ts';

/** Gives a room's name as Rooms has it, from its id or its label. They are read again when `version` changes. */
export function useRoomNames(version = 0): (idOrLabel: string) => string | undefined {
  const { authoring } = useEditor();
  const rooms = useLoaded(() => authoring.rooms(0), [version]).value?.rooms;
  return (idOrLabel) => {
    const room = rooms?.find(({ id, label }) => id === idOrLabel || label === idOrLabel);
    return room && nameOf(room);
  };
}
