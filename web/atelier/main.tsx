import { mount } from '../common/mount.ts';
import { Atelier } from './atelier.tsx';

mount(<Atelier />);
